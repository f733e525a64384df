{# Reads cells, coded rows and their verdicts. Yields a line for each row in input order or,
   given counts, for each row and class. #}
{% from "definitions/concept.sql" import labels %}
{% from "definitions/region.sql" import class_shown, region, region_shown %}
{% from "macros/words.sql" import belongs %}
{% set support = "coalesce(counts.n, 0)" if counts else "coalesce(verdict.support, 0)" %}
{% set total = "coalesce(verdict.total, 0)" %}
{% set verdict = region(support, total, region_rule.thresholds) %}
SELECT
{% for name, value in leading.items() %}
    cells.shown{{ loop.index0 }} AS {{ name | name }},
{% endfor %}
    {{ class_shown("labels.label", verdict, concepts) }},
    coalesce(verdict.size, 0) AS granule,
    {{ support }} AS support,
    {{ total }} - {{ support }} AS against,
    CAST({{ support }} AS {{ d.double }}) / nullif({{ total }}, 0) AS confidence,
    {{ region_shown(verdict, concepts) }}
FROM {{ rows }} AS coded
JOIN (SELECT row_no{% for value in leading.values() %}, {{ value }} AS shown{{ loop.index0 }}{% endfor %} FROM {{ cells }} AS cells) AS cells
    ON cells.row_no = coded.row_no
LEFT JOIN {{ verdicts }} AS verdict ON {{ belongs("coded", "verdict", masks) }}
{{ "CROSS" if counts else "LEFT" }} JOIN {{ labels(concepts) }}
{% if counts %}
LEFT JOIN {{ counts }} AS counts ON {{ belongs("coded", "counts", masks) }} AND counts.class = labels.class
{% else %}
    ON labels.class = verdict.class AND verdict.total > 0
{% endif %}
ORDER BY coded.row_no, labels.class

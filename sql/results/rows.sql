{# Reads cells, coded rows and their verdicts. Yields a line for each row in input order or,
   given shares, for each row and class. #}
{% from "macros/region.sql" import region, region_name %}
{% from "macros/words.sql" import belongs %}
{% set support = "coalesce(shares.n, 0)" if shares else "coalesce(verdict.support, 0)" %}
{% set total = "coalesce(verdict.total, 0)" %}
SELECT
{% for name, value in leading.items() %}
    cells.shown{{ loop.index0 }} AS {{ name | name }},
{% endfor %}
    labels.label AS class,
    coalesce(verdict.size, 0) AS granule,
    {{ support }} AS support,
    {{ total }} - {{ support }} AS against,
    CAST({{ support }} AS {{ d.double }}) / nullif({{ total }}, 0) AS confidence,
    {{ region_name(region(support, total, judge.thresholds)) }} AS region
FROM {{ rows }} AS coded
JOIN (SELECT row_no{% for value in leading.values() %}, {{ value }} AS shown{{ loop.index0 }}{% endfor %} FROM {{ cells }} AS cells) AS cells
    ON cells.row_no = coded.row_no
LEFT JOIN {{ verdicts }} AS verdict ON {{ belongs("coded", "verdict", masks) }}
{{ "CROSS" if shares else "LEFT" }} JOIN (
    VALUES {% for label in labels %}({{ loop.index0 }}, {{ label }}){{ ", " if not loop.last }}{% endfor %}

) AS labels(class, label)
{% if shares %}
LEFT JOIN {{ shares }} AS shares ON {{ belongs("coded", "shares", masks) }} AND shares.class = labels.class
{% else %}
    ON labels.class = verdict.class AND verdict.total > 0
{% endif %}
ORDER BY coded.row_no, labels.class

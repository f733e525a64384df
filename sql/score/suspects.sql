{# Reads the cases x that were asked about, and one subset's counts y with totals. Yields as probes some that it is `losing`,
   and the `earlier` suspects. #}
{% from "macros/words.sql" import belongs %}
{% from "score/lots.sql" import columns, with_lots %}
{% set lost %}(SELECT * FROM {{ asked }} AS x SEMI JOIN {{ counts }} AS y ON {{ belongs("x", "y", masks) }} AND ({{ losing }})){% endset %}
SELECT * FROM (
    SELECT {{ columns(cases, words) }}
    FROM {{ with_lots(lost, cases, words, factors, lots) }}
    ORDER BY lot, {{ words | join(", ") }}, class
    LIMIT {{ most }}
) AS lost
{% if earlier %}
UNION SELECT * FROM {{ earlier }}
{% endif %}

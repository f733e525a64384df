{# Reads cells, coded rows and verdicts. Yields the verdicts of the first rows that have an id. #}
{% from "macros/words.sql" import belongs %}
SELECT coded.row_no, CAST(actual AS {{ d.text }}), verdict.class, size, support, total - support, region
FROM {{ verdicts }} AS verdict
JOIN (
    SELECT * FROM {{ rows }} AS coded
    JOIN (SELECT row_no, {{ actual }} AS actual FROM {{ cells }} AS cells WHERE CAST({{ id }} AS {{ d.text }}) = {{ wanted | literal }}) AS cells USING (row_no)
) AS coded ON {{ belongs("coded", "verdict", masks) }}
ORDER BY coded.row_no
LIMIT {{ most }}

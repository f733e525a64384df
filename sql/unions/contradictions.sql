{# Reads cells, coded rows and ranges. Yields the pairs in which one row is as good on everything, yet rated worse. #}
{% from "definitions/match.sql" import in_granule %}
{% from "macros/words.sql" import unpack %}
WITH suspects AS (
    SELECT row_no, class, id, actual, rated_worse, contradictions {{ unpack(parts) }}
    FROM {{ rows }} AS coded
    JOIN {{ ranges }} AS ranges USING ({{ words | join(", ") }}, class)
    JOIN (SELECT row_no, {{ id }} AS id, {{ actual }} AS actual FROM {{ cells }} AS cells) AS cells USING (row_no)
)
SELECT y.id AS better, y.actual AS better_rated, x.id AS worse, x.actual AS worse_rated
FROM (SELECT * FROM suspects WHERE rated_worse > 0) AS x
JOIN (SELECT * FROM suspects WHERE contradictions > rated_worse) AS y
    ON y.class < x.class AND {{ in_granule(attributes, attributes | length) }}
{% if ordered %}
ORDER BY y.row_no, x.row_no
{% endif %}

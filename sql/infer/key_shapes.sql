{# Reads cells. Yields how many distinct values or elements a column has, how many of them have a `shape`,
   how many are whole tens, and the rows of the commonest. #}
SELECT count(*), {{ "count(CASE WHEN %s THEN 1 END)" % d.regexp_match("value", shape) if shape else 0 }},
    {{ "count(CASE WHEN value % 10 = 0 THEN 1 END)" if whole else 0 }}, coalesce(max(n), 0)
FROM (
    SELECT value, sum(weight) AS n FROM (SELECT {{ weight }} AS weight, {{ d.unnest(value) if sets else value }} AS value FROM {{ cells }} AS cells) AS cells GROUP BY value
) AS labels
WHERE value IS NOT NULL

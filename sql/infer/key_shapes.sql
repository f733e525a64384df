{# Reads cells. Yields how many distinct values a column has, and how many of them have a `shape`. #}
SELECT count(value), {{ "count(CASE WHEN %s THEN 1 END)" % d.regexp_match("value", shape) if shape else 0 }}
FROM (SELECT DISTINCT {{ value }} AS value FROM {{ cells }} AS cells) AS labels

{# Reads cells. Yields each distinct value of one column, and its rows. #}
SELECT value, count(*) AS n
FROM (SELECT {{ value }} AS value FROM {{ cells }} WHERE {{ included }}) AS cells
WHERE value IS NOT NULL
GROUP BY value

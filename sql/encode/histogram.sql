{# Reads cells. Yields each distinct value of one column, and its rows. #}
SELECT value, {{ "count(*)" if weight == "1" else "CAST(sum(weight) AS BIGINT)" }} AS n
FROM (SELECT {{ value }} AS value, {{ weight }} AS weight FROM {{ cells }} WHERE {{ included }}) AS cells
WHERE value IS NOT NULL
GROUP BY value

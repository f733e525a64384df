{# Reads cells. Yields the decision's values as text with their rows, in order, up to a limit. #}
SELECT CAST(value AS {{ d.text }}) AS shown, n
FROM (SELECT {{ value }} AS value, CAST(sum({{ weight }}) AS BIGINT) AS n FROM {{ cells }} WHERE {{ included }} GROUP BY 1) AS classes
ORDER BY value
LIMIT {{ most }}

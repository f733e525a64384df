{# Reads evidence. Yields how many of its pairs agree on the codes that a hash join can use. #}
SELECT sum(n * n) FROM (SELECT count(*) AS n FROM {{ side.evidence }} AS evidence GROUP BY {{ parts | join(", ", "name") }}) AS parts

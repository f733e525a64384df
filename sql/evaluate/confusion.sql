{# Reads judged lines. Yields how many had each outcome. #}
SELECT actual, truth, concept, region, CAST(sum(line_weight) AS BIGINT) FROM {{ lines }} GROUP BY 1, 2, 3, 4

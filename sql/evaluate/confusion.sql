{# Reads judged lines. Yields how many had each outcome. #}
SELECT actual, truth, concept, region, count(*) FROM {{ lines }} GROUP BY 1, 2, 3, 4

{# Reads decided lines. Yields how many have each region. #}
SELECT region, count(*) FROM {{ lines }} AS lines GROUP BY region

{# Reads merged cases. Yields how many are asked about, are evidence, and are evidence of class 0; and the greatest weight. #}
SELECT count(CASE WHEN {{ asked }} THEN 1 END), count(nullif(weight, 0)), count(CASE WHEN weight > 0 AND class = 0 THEN 1 END), max(weight)
FROM {{ merged }}

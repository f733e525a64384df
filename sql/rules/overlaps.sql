{# Reads coverage. Yields the rows that each combination of rules covers. #}
SELECT rules, CAST(sum(weight) AS BIGINT) FROM {{ coverage }} GROUP BY rules

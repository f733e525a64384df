{# Reads ranges. Yields the rows that have each range. #}
SELECT at_least, at_most, CAST(sum(weight) AS BIGINT) FROM {{ ranges }} GROUP BY at_least, at_most

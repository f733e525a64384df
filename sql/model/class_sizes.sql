{# Reads a feature table. Yields the rows of each class. #}
SELECT class, CAST(sum(weight) AS BIGINT) FROM {{ features }} GROUP BY class

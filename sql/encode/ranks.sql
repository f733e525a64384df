{# Reads a histogram. Yields each value's rank, from 0. #}
SELECT value, CAST(row_number() OVER (ORDER BY value) - 1 AS INT) AS code FROM {{ histogram }}

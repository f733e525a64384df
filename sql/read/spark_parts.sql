{# Reads a Spark source. Yields the rows of each of its files or partitions. #}
SELECT {{ part }}, count(*) FROM {{ source }} GROUP BY 1

{# Spark only. Reads a histogram. Yields it in so many `parts` of rising values, which tasks can sort apart. #}
SELECT *, spark_partition_id() AS part FROM (SELECT /*+ REPARTITION_BY_RANGE({{ parts }}, value) */ * FROM {{ histogram }}) AS ranged

{# Reads a histogram. Yields each value's rank, from 0. #}
{% from "encode/running.sql" import running %}
SELECT value, CAST(so_far - 1 AS INT) AS code FROM {{ running(histogram, 1, in_parts) }}

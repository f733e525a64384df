{# Reads a histogram of times. Yields each with its moment: how many rows are earlier. #}
{% from "encode/running.sql" import running %}
SELECT value, so_far - n AS moment FROM {{ running(histogram, "n", in_parts) }}

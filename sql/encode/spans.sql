{# Reads a histogram. Yields each value's rank from 0, and its reach: the rank of the greatest value within a radius of it.
   Two values are within the radius exactly when each one's reach is at least the other's rank. #}
{% from "definitions/match.sql" import as_written %}
WITH written AS (SELECT value, {{ as_written("value", radius) }} AS number FROM {{ histogram }}), marks AS (
    SELECT value, number, 1 AS is_value FROM written
    UNION ALL
    SELECT value, number + CAST('{{ radius.size }}' AS DECIMAL(37, {{ radius.decimals }})), 0 FROM written
)
SELECT value, CAST(max(passed * is_value) - 1 AS INT) AS code, CAST(max(passed) - 1 AS INT) AS reach
FROM (SELECT *, sum(is_value) OVER (ORDER BY number, is_value DESC, value ROWS UNBOUNDED PRECEDING) AS passed FROM marks) AS counted
GROUP BY value

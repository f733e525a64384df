{# Reads a histogram. Yields each value's rank from 0, and the ranks of the lowest and the highest value that match it.
   The ends of every value's span are sorted in among the values, and each counts the values before it. #}
{% import "definitions/match.sql" as definitions %}
{% set low, high = span.ends("number") %}
WITH numbers AS {{ d.once() }}(SELECT value, {{ span.number(definitions, "value") }} AS number FROM {{ histogram }}), marks AS (
    SELECT value, {{ low }} AS number, 0 AS turn FROM numbers
    UNION ALL
    SELECT value, number, 1 FROM numbers
    UNION ALL
    SELECT value, {{ high }}, 2 FROM numbers
)
SELECT value, CAST(max(passed * (turn % 2)) - 1 AS INT) AS code, CAST(min(passed) AS INT) AS low, CAST(max(passed) - 1 AS INT) AS high
FROM (SELECT *, sum(turn % 2) OVER (ORDER BY number, turn, value ROWS UNBOUNDED PRECEDING) AS passed FROM marks) AS counted
GROUP BY value

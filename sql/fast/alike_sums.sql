{# Reads class sums. Yields each distinct one, and how many granules have it. #}
SELECT subset, {{ names | join(", ") }}, count(*) AS times FROM {{ sums }} AS sums GROUP BY subset, {{ names | join(", ") }}

{# Reads cells. Yields how many distinct values each of the columns has. #}
SELECT
{% for column in columns %}
    count(DISTINCT CASE WHEN {{ column.values[0].sql }} IS NOT NULL THEN ({{ column.values | join(", ", "sql") }}) END){{ "," if not loop.last }}
{% endfor %}
FROM {{ cells }}

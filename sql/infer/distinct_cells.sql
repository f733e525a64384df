{# Reads text columns, given with their numbers. Yields each one's distinct cells, and their rows. #}
{% for number, field in fields %}
SELECT {{ number }} AS col, {{ field.sql }} AS cell, count(*) AS n FROM {{ cells }} GROUP BY 2
{{ "UNION ALL" if not loop.last }}
{% endfor %}

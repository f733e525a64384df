{# Reads tables with the same columns. Yields all their rows. #}
{% for piece in pieces %}SELECT * FROM {{ piece }} AS piece{{ " UNION ALL " if not loop.last }}{% endfor %}

{# Reads cells. Yields for each value how many rows have it and, for whole numbers, the least and greatest. #}
SELECT
{% for value in values %}
    count({{ value.sql }}), {{ "min(%s), max(%s)" % (value.sql, value.sql) if value.family == "integer" else "NULL, NULL" }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ cells }}

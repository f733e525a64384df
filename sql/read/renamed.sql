{# Reads a typed source. Yields its columns as c0, c1, …, after row_no if the source can number its rows. #}
SELECT
{% if row_no %}
    {{ row_no }} AS row_no,
{% endif %}
{% for field in fields %}
    {{ "CAST(%s AS %s) AS " % (field.sql, d.text) if field.family == "text" }}{{ field.sql }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ source }} AS source({{ fields | join(", ", "sql") }})

{# What any database understands. `source` is a table's name or a subquery. #}
{% macro subquery(query) %}(
{{ query }}
){% endmacro %}

{% macro no_rows(source) %}SELECT * FROM {{ source }} AS source LIMIT 0{% endmacro %}
{% macro select(source, names) %}SELECT {{ names | join(", ") }} FROM {{ source }} AS source{% endmacro %}

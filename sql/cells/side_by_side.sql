{# Reads tables that have the same rows. Yields all their columns. They are joined in halves, so that few joins are wide. #}
{% macro joined(tables) -%}
{% if tables[1:] %}
    {% set half = tables | length // 2 %}
(SELECT * FROM {{ joined(tables[:half]) }} AS one JOIN {{ joined(tables[half:]) }} AS other USING (row_no))
{% else %}{{ tables[0] }}{% endif %}
{%- endmacro %}
SELECT * FROM {{ joined(tables) }} AS together

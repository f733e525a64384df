{# Reads what stores/postgres.sql selected. Yields the table's columns: each has `sizes` parts, two for a range. #}
{% macro typed(place) -%}
{% set part, cell = parts[place], "p%d" % place %}
{% if part.form == "moment" -%}
CASE WHEN {{ cell }} >= '200000-01-01' THEN 'infinity' WHEN {{ cell }} <= '4713-01-01 (BC)' THEN '-infinity' ELSE {{ cell }} END
{%- elif part.type %}CAST({{ "nullif(%s, 'NaN')" % cell if part.form == "number" else cell }} AS {{ part.type }})
{%- else %}{{ cell }}{% endif %}
{%- endmacro %}
SELECT
{% set next = namespace(place=0) %}
{% for size in sizes %}
    {% if size == 2 %}
    CASE WHEN p{{ next.place }} IS NOT NULL THEN {'low': {{ typed(next.place) }}, 'high': {{ typed(next.place + 1) }}} END
    {%- else %}
    {{ typed(next.place) }}
    {%- endif %} AS c{{ loop.index0 }}{{ "," if not loop.last }}
    {% set next.place = next.place + size %}
{% endfor %}
FROM {{ rows }} AS sent

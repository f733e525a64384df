{# Where PostgreSQL differs from DuckDB, in exported SQL. #}
{% set double = "DOUBLE PRECISION" %}
{% macro type(name) %}{{ {"DOUBLE": double, "FLOAT": "REAL"}.get(name, name) }}{% endmacro %}
{% macro array(texts) %}CAST(ARRAY[{{ texts | map("literal") | join(", ") }}] AS VARCHAR[]){% endmacro %}
{% macro holds(whole, part) %}{{ whole }} @> {{ part }}{% endmacro %}
{% macro pieces(text, mark) -%}
CASE WHEN {{ text }} IS NOT NULL THEN ARRAY(SELECT CAST(trim(e) AS VARCHAR) FROM unnest(string_to_array({{ text }}, {{ mark | literal }})) AS e WHERE trim(e) <> '') END
{%- endmacro %}

{# Working with rows of packed words. `masks` gives, for each word in use, the bits of the attributes in use. #}

{% macro total(value) %}CAST(coalesce(sum({{ value }}), 0) AS BIGINT){% endmacro %}

{% macro masked(masks) -%}
{% for word, mask in masks.items() %}({{ word }} & {{ mask }}) AS {{ word }}{{ ", " if not loop.last }}{% endfor %}
{%- endmacro %}

{% macro belongs(row, granule, masks) -%}
{% for word, mask in masks.items() %}({{ row }}.{{ word }} & {{ mask }}) = {{ granule }}.{{ word }}{{ " AND " if not loop.last }}{% endfor %}
{%- endmacro %}

{# Rows of whole numbers as a table. #}
{% macro inline(rows, alias) %}{{ d.numbers(rows) }} AS {{ alias }}{% endmacro %}

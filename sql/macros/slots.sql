{# A value's slot, from 0 to twice `ranges`, in a query with one line for each value and its `rows`.
   Slots follow both the rows and the distinct values, so that a long thin tail is cut too. #}
{% macro slot(ranges, rows) -%}
{{ d.div("%d * (sum(%s) OVER (ORDER BY value) - %s)" % (ranges, rows, rows), "sum(%s) OVER ()" % rows) }}
    + {{ d.div("%d * (row_number() OVER (ORDER BY value) - 1)" % ranges, "count(*) OVER ()") }}
{%- endmacro %}

{# The number of the range or label that a value has in a saved distribution. Values outside the training range count apart. #}
{% from "scorecard/axis.sql" import code_of, constant %}
{% macro cell(saved, start, type, sql) -%}
{% set value = "CAST(%s AS %s)" % (sql, d.type(type)) %}
{{ start }} + {{ code_of(saved.axis, value, type) }}
{%- if saved.extent %} + CASE WHEN {{ value }} NOT BETWEEN {{ constant(saved.extent[0], type) }} AND {{ constant(saved.extent[1], type) }}
    {%- for each in saved.axis.special %} AND {{ value }} <> {{ constant(each, type) }}{% endfor %} THEN {{ saved.axis.size }} ELSE 0 END{% endif %}
{%- endmacro %}

{# Some values of a row as one text, the same on every engine. Each value comes with a random factor. #}
{% macro contents(values, more) -%}
{% set numbers, texts = ["0"], more | list %}
{% for value, factor in values %}
    {% if value.family in ("integer", "float", "decimal") %}
        {# Engines write numbers differently, but work a remainder out alike. A missing number counts as the greatest. #}
        {% set number = "CAST(%s AS DOUBLE)" % (d.as_text(value.sql) if value.family == "decimal" else value.sql) %}
        {{- numbers.append("greatest(least(%s, 1e30), -1e30) * %.6fe0 %% 0.7310585e0" % (number, factor)) or "" -}}
    {% else %}
        {% set plain = "CAST(%s AS %s)" % (value.sql, d.type("TIMESTAMP")) if value.family == "date" else value.sql %}
        {{- texts.append("coalesce(%s, '')" % (d.joined(plain) if value.family == "list" else d.as_text(plain))) or "" -}}
    {% endif %}
{% endfor %}
concat_ws('|', {% for text in texts %}{{ text }}, {% endfor %}CAST(floor(({{ numbers | chained(" + ") }}) * 1e15) AS BIGINT))
{%- endmacro %}

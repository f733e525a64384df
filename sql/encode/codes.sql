{# From a value to its code, counted from 0. A missing value gives NULL. #}
{% from "cells/text.sql" import position, typed %}

{% macro offset(value) -%}
{% if value.least == 0 %}{{ value.sql }}{% else %}({{ value.sql }} - {{ typed(value.least, value.type) }}){% endif %}
{%- endmacro %}

{% macro listed(value, known) -%}
{{ position(value.sql, known, value.type) if known else "NULL" }}
{%- endmacro %}

{% macro binned(value, type, bins) -%}
CASE
{%- for text in bins.own %} WHEN {{ value }} = {{ typed(text, type) }} THEN {{ bins.cuts | length + loop.index }}{% endfor %}
{%- for text in bins.cuts %} WHEN {{ value }} < {{ typed(text, type) }} THEN {{ loop.index0 }}{% endfor %}
 WHEN {{ value }} IS NOT NULL THEN {{ bins.cuts | length }} END
{%- endmacro %}

{# An empty set has no row in set_words. #}
{% macro set_word(value, word) -%}
coalesce({{ word }}, CASE WHEN {{ value.sql }} IS NOT NULL THEN 0 END)
{%- endmacro %}

{# From a value to its code, counted from 0. A missing value gives NULL. #}
{% from "cells/text.sql" import position, typed %}

{% macro offset(value) -%}
{% if value.least == 0 %}{{ value.sql }}{% else %}({{ value.sql }} - {{ typed(value.least, value.type) }}){% endif %}
{%- endmacro %}

{% macro listed(value, known) -%}
{{ position(value.sql, known, value.type) if known else "NULL" }}
{%- endmacro %}

{# A cut need not be a value of the column's own type, as 2.5 is none among whole numbers. #}
{% macro bound(text, type) %}{{ text if text is like("-?\\d{1,18}(\\.\\d{1,18})?") and type not in ("DOUBLE", "FLOAT") else typed(text, type) }}{% endmacro %}

{% macro special(value, codes) -%}
CASE{% for text in codes %} WHEN {{ value.sql }} = {{ bound(text, value.type) }} THEN {{ loop.index }}{% endfor %} WHEN {{ value.sql }} IS NOT NULL THEN 0 END
{%- endmacro %}

{% macro ordinary(value, type, codes) -%}
{% if codes %}CASE WHEN {{ value }} NOT IN ({% for text in codes %}{{ bound(text, type) }}{{ ", " if not loop.last }}{% endfor %}) THEN {{ value }} END{% else %}{{ value }}{% endif %}
{%- endmacro %}

{% macro binned(value, type, bins) -%}
CASE
{%- for text in bins.own %} WHEN {{ value }} = {{ bound(text, type) }} THEN {{ bins.cuts | length + loop.index }}{% endfor %}
{%- for text in bins.cuts %} WHEN {{ value }} < {{ bound(text, type) }} THEN {{ loop.index0 }}{% endfor %}
 WHEN {{ value }} IS NOT NULL THEN {{ bins.cuts | length }} END
{%- endmacro %}

{# An empty set has no row in set_words. #}
{% macro set_word(value, word) -%}
coalesce({{ word }}, CASE WHEN {{ value.sql }} IS NOT NULL THEN 0 END)
{%- endmacro %}

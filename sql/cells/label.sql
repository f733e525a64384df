{# A word is the known label that has its key, or else itself. columns/spellings.py makes the labels' keys. #}
{% from "cells/text.sql" import as_text, likeness %}

{% macro key(spec, word) -%}
{% set lettered = word if spec.case == "keep" else likeness(word, spec.ascii) %}
{% if spec.numbered_labels -%}
CASE WHEN {{ d.regexp_match("lower(%s)" % word, spec.patterns.numbered_label) }} THEN {{ as_text("CAST(%s AS DECIMAL(38,6))" % word) }} ELSE {{ lettered }} END
{%- else %}{{ lettered }}{% endif %}
{%- endmacro %}

{% macro known(spec, word, otherwise) -%}
{% if spec.many_labels and spec.spellings %}coalesce({{ d.look_up(key(spec, word), spec.spellings) }}, {{ otherwise }})
{%- elif spec.spellings %}
    {% set cases %}CASE spelling{% for key, label in spec.spellings.items() %} WHEN {{ key | literal }} THEN {{ label | literal }}{% endfor %} ELSE {{ otherwise }} END{% endset %}
{{ d.let("spelling", key(spec, word), cases) }}
{%- else %}{{ otherwise }}{% endif %}
{%- endmacro %}

{% macro parsed(spec, word) -%}
{{ known(spec, word, likeness(word, spec.ascii) if spec.case == "ignore" and not spec.order else word) }}
{%- endmacro %}

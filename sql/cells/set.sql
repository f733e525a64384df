{# A set is its distinct elements, each read as a label. In the text of a list, each follows a unit separator. #}
{% from "cells/label.sql" import known %}
{% from "cells/text.sql" import clean, inside %}

{% macro parsed(spec, word) -%}
{% set written = d.split(word, spec.split) if spec.split else "CASE WHEN %s THEN %s END" % (d.regexp_match(word, spec.patterns.set), d.split(inside(word), ",")) %}
{% set elements %}CASE WHEN substr({{ word }}, 1, 1) = chr(31) THEN {{ d.each(d.split(word, "\x1f"), "e", clean("e", false)) }}
    ELSE {{ d.each(written, "e", d.regexp_replace("e", "^\\s*['\"]?|['\"]?\\s*$", "")) }} END{% endset %}
{% set label = known(spec, "element", d.lower("element", spec.ascii) if spec.case == "ignore" else "element") %}
{{ d.as_set(elements if label == "element" else d.each(elements, "element", label)) }}
{%- endmacro %}

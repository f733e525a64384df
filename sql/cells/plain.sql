{# Booleans, times of day and durations. #}
{% from "cells/text.sql" import cast %}

{% macro parsed(spec, word) -%}
{% if spec.family == "boolean" -%}
CASE WHEN {{ d.regexp_match(word, "t(rue)?|y(es)?|1([.,]0*)?") }} THEN true WHEN {{ d.regexp_match(word, "f(alse)?|no?|0([.,]0*)?") }} THEN false END
{%- elif spec.family == "time" %}
{# Spark compares times as text, so each gets one spelling: 09:30:00.5. #}
{% set padded = d.regexp_replace(d.regexp_replace(word, "^(\\d:)", "0\\1"), "^(\\d\\d:\\d\\d)$", "\\1:00") %}
CASE WHEN {{ d.regexp_match(word, "([01]?\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d+)?)?|24:00(:00)?") }}
    THEN {{ cast(d.regexp_replace("substr(%s, 1, 15)" % padded, "\\.0*$|(\\.\\d*[1-9])0+$", "\\1"), spec.type) }} END
{%- else %}{{ cast(word, spec.type) }}{% endif %}
{%- endmacro %}

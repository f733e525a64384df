{# A number is read by its own shape. Only 1.200 and 1,200 need the spec's decimal mark. #}
{% from "cells/text.sql" import cast, typed %}

{% macro parsed(spec, word) -%}
{% set marks = ["comma", "point"] if spec.decimal == "comma" and not spec.end else ["point", "comma"] %}
{% set text %}CASE
    {%- if spec.fractions %} WHEN {{ word }} = 'true' THEN '1' WHEN {{ word }} = 'false' THEN '0'{% endif %}
    {%- if spec.unit %} WHEN {{ d.regexp_match(word, ".*[%s].*" % "$€£¥%".replace(spec.unit, "")) }} THEN NULL{% endif %}
    {%- if spec.fractions and not spec.unit %} WHEN {{ word }} LIKE '%!%' ESCAPE '!' THEN NULL{% endif %}
    {%- for shape in spec.doubtful_shapes %} WHEN {{ d.regexp_match(word, spec.patterns[shape]) }} THEN NULL{% endfor %}
    {%- for mark in marks %}

        WHEN {{ d.regexp_match(word, spec.patterns[mark]) }}
        THEN replace(replace({{ d.regexp_replace(word, "[$€£¥%'’ " ~ ("." if mark == "comma" else ",") ~ "]", "") }}, ',', '.'), '−', '-')
    {%- endfor %} END
{%- endset %}
{% set number = cast(cast(text, "DOUBLE" if spec.family == "float" else "DECIMAL(38,0)"), spec.type) if spec.type in ("FLOAT", "BIGINT") else cast(text, spec.type) %}
{% if spec.kind == "nominal" and spec.family != "integer" %}
{# Among codes, a cell that is no number is a code never seen: it becomes one that matches none. #}
{% set digits = spec.type[8:-1].split(",") | map("int") | list %}
coalesce({{ number }}, {{ typed("inf" if spec.family == "float" else "9" * (digits[0] - digits[1]), spec.type) }})
{%- else %}{{ number }}{% endif %}
{%- endmacro %}

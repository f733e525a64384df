{# Working with rows of packed words. `masks` gives, for each word in use, the bits of the attributes in use. #}

{% macro total(value) %}CAST(coalesce(sum({{ value }}), 0) AS BIGINT){% endmacro %}

{% macro masked(masks) -%}
{% for word, mask in masks.items() %}({{ word }} & {{ mask }}) AS {{ word }}{{ ", " if not loop.last }}{% endfor %}
{%- endmacro %}

{% macro belongs(row, granule, masks) -%}
{% for word, mask in masks.items() %}({{ row }}.{{ word }} & {{ mask }}) = {{ granule }}.{{ word }}{{ " AND " if not loop.last }}{% endfor %}
{%- endmacro %}

{# The parts' codes, from the packed words k0, k1, … A part whose comparison has no encoding gets its value back. #}
{% macro unpack(parts) %}
{% for compared in parts %}{% for part in compared.codes %}
    {% set code = "(%s & %d)" % (d.shr("k%d" % part.word, part.shift), part.mask) %}
    {% if part.coded %}
    , CAST({{ code }} AS {{ "SMALLINT" if part.bits < 15 else "INT" if part.bits < 31 else "BIGINT" }}) AS {{ part.name }}
    {% else %}
    , (SELECT max(value) FROM {{ part.ranks }} WHERE code = {{ code }} - {{ part.gaps | int }}) AS {{ part.name }}
    {% endif %}
{% endfor %}{% endfor %}
{% endmacro %}

{# About one row in so many. Packed words share their low bits, and dividing by a large prime mixes in the others. #}
{% set PRIME = 65521 %}
{% macro one_in(words, many, turn=0) %}({% for word in words %}{{ word }} % {{ PRIME }}{{ " + " if not loop.last }}{% endfor %}) % {{ many }} = {{ turn }}{% endmacro %}

{# Rows of whole numbers as a table. #}
{% macro inline(rows, alias) %}{{ d.numbers(rows) }} AS {{ alias }}{% endmacro %}

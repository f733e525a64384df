{# Spellings that differ between engines, as DuckDB has them. Templates call them as d.<name>. #}
{% set text = "VARCHAR" %}
{% set double = "DOUBLE" %}
{% macro div(a, b) %}(({{ a }}) // ({{ b }})){% endmacro %}
{% macro shl(a, bits, type="BIGINT") %}(CAST({{ a }} AS {{ type }}) << ({{ bits }})){% endmacro %}
{% macro shr(a, bits) %}(({{ a }}) >> ({{ bits }})){% endmacro %}
{% macro xor(a, b) %}xor({{ a }}, {{ b }}){% endmacro %}
{% macro ones(word) %}CAST(bit_count({{ word }}) AS INT){% endmacro %}
{% macro row_id() %}row_number() OVER (){% endmacro %}
{% macro quantiles(value, shares) %}quantile_disc({{ value }}, {{ shares }}){% endmacro %}
{% macro once() %}MATERIALIZED {% endmacro %}
{% macro broadcast(aliases, rows=0) %}{% endmacro %}
{# Like ORDER BY, where the order only has to hold within each share of the work. #}
{% macro side_by_side(key) %}ORDER BY{% endmacro %}
{% set windows_are_cheap = false %}

{# A string for each column is much quicker to parse than a literal for each number. #}
{% macro numbers(rows) -%}
(SELECT {% for column in zip(*rows) %}unnest(CAST('[{{ column | join(",") }}]' AS {{ "INT" if column | max < 2 ** 31 else "BIGINT" }}[])){{ ", " if not loop.last }}{% endfor %})
{%- endmacro %}

{# One row for each tuple of expressions, beside the columns to keep. #}
{% macro unpivot(names, tuples) %}
{% for name in names %}unnest([{{ tuples | map(attribute=loop.index0) | join(", ") }}]) AS {{ name }}{{ ", " if not loop.last }}{% endfor %}
{% endmacro %}

{% macro fits(text, pattern) %}regexp_full_match({{ text }}, {{ pattern | literal }}){% endmacro %}
{% macro swap(text, pattern, by) %}regexp_replace({{ text }}, {{ pattern | literal }}, {{ by | literal }}, 'g'){% endmacro %}
{% macro compose(text) %}nfc_normalize({{ text }}){% endmacro %}
{% macro split(text, mark) %}string_split({{ text }}, {{ mark | literal }}){% endmacro %}
{% macro unnest(list) %}unnest({{ list }}){% endmacro %}
{% macro each(list, body) %}list_transform({{ list }}, lambda e: {{ body }}){% endmacro %}
{% macro as_set(list) %}list_sort(list_distinct(list_filter({{ list }}, lambda e: e <> ''))){% endmacro %}
{% macro moment(text, formats) %}try_strptime({{ text }}, [{{ formats | map("literal") | join(", ") }}]){% endmacro %}
{% macro iso_moment(text) %}CAST(try_cast({{ text }} AS TIMESTAMPTZ) AS TIMESTAMP){% endmacro %}
{% macro parse(text, type) %}try_cast({{ text }} AS {{ type }}){% endmacro %}
{% macro clock(text) %}try_cast({{ text }} AS TIME){% endmacro %}

{# For exported SQL. #}
{% macro type(name) %}{{ name }}{% endmacro %}
{% macro array(texts) %}CAST([{{ texts | map("literal") | join(", ") }}] AS VARCHAR[]){% endmacro %}
{% macro text_array(list) %}CAST({{ list }} AS VARCHAR[]){% endmacro %}
{% macro holds(whole, part) %}list_has_all({{ whole }}, {{ part }}){% endmacro %}
{% macro pieces(text, mark) %}list_filter(list_transform(string_split({{ text }}, {{ mark | literal }}), lambda e: trim(e)), lambda e: e <> ''){% endmacro %}

{# Spellings that differ between engines, as DuckDB has them. Templates call them as d.<name>. #}
{% set text = "VARCHAR" %}
{% set double = "DOUBLE" %}
{% macro div(a, b) %}(({{ a }}) // ({{ b }})){% endmacro %}
{% macro shl(a, bits, type="BIGINT") %}(CAST({{ a }} AS {{ type }}) << ({{ bits }})){% endmacro %}
{% macro shr(a, bits) %}(({{ a }}) >> ({{ bits }})){% endmacro %}
{% macro xor(a, b) %}xor({{ a }}, {{ b }}){% endmacro %}
{% macro bit_count(word) %}CAST(bit_count({{ word }}) AS INT){% endmacro %}
{% macro row_id() %}row_number() OVER (){% endmacro %}
{% macro quantiles(value, shares) %}quantile_disc({{ value }}, {{ shares }}){% endmacro %}
{% macro once() %}MATERIALIZED {% endmacro %}
{# Keeps a step from being pasted into each use of its columns. #}
{% set unmerged = "" %}
{% macro broadcast(aliases, rows=0) %}{% endmacro %}
{# Like ORDER BY, where the order only has to hold within each share of the work. #}
{% macro side_by_side(key) %}ORDER BY{% endmacro %}
{% set windows_are_cheap = false %}

{# A table of whole numbers, from its columns. A string is much quicker to parse than a literal for each number,
   and it stands in a subquery so that the planner does not turn it into a list and copy that about. #}
{% macro zipped(columns, large=()) -%}
(SELECT {% for column in columns %}unnest(CAST(text{{ loop.index }} AS {{ "BIGINT" if loop.index0 in large else "INT" }}[])){{ ", " if not loop.last }}{% endfor %}

FROM (SELECT {% for column in columns %}'[{{ column | join(",") }}]' AS text{{ loop.index }}{{ ", " if not loop.last }}{% endfor %}))
{%- endmacro %}
{% macro numbers(rows) -%}
{% set columns, large = zip(*rows) | list, [] %}
{% for column in columns %}{{ (column | max(true) >= 2 ** 31 and large.append(loop.index0)) or "" }}{% endfor %}{{ zipped(columns, large) }}
{%- endmacro %}

{# One row for each tuple of expressions, beside the columns to keep. #}
{% macro unpivot(names, tuples) %}
{% for name in names %}unnest([{{ tuples | map(attribute=loop.index0) | join(", ") }}]) AS {{ name }}{{ ", " if not loop.last }}{% endfor %}
{% endmacro %}

{% set try_cast = "try_cast" %}
{% macro one_if(condition) %}CAST({{ condition }} AS SMALLINT){% endmacro %}
{% macro regexp_match(text, pattern) %}regexp_full_match({{ text }}, {{ pattern | literal }}){% endmacro %}
{% macro regexp_replace(text, pattern, by) %}regexp_replace({{ text }}, {{ pattern | literal }}, {{ by | literal }}, 'g'){% endmacro %}
{% macro regexp_extract(text, pattern) %}regexp_extract({{ text }}, {{ pattern | literal }}, 1){% endmacro %}
{% macro compose(text, accents) %}nfc_normalize({{ text }}){% endmacro %}
{% macro lower(text, ascii) %}lower({{ text }}){% endmacro %}

{% macro array(items) %}[{{ items | join(", ") }}]{% endmacro %}
{% set first_place = 1 %}
{% macro split(text, mark) %}string_split({{ text }}, {{ mark | literal }}){% endmacro %}
{% macro unnest(list) %}unnest({{ list }}){% endmacro %}
{% macro each(list, name, body) %}list_transform({{ list }}, lambda {{ name }}: {{ body }}){% endmacro %}
{% macro each_numbered(list, name, body) %}list_transform({{ list }}, lambda {{ name }}, place: {{ body }}){% endmacro %}
{# A name for a value within one expression, so that it is written and worked out once. #}
{% macro let(name, value, body) %}{{ d.each(d.array([value]), name, body) }}[{{ d.first_place }}]{% endmacro %}
{% macro as_set(list) %}list_sort(list_distinct(list_filter({{ list }}, lambda e: e <> ''))){% endmacro %}
{% macro contains_all(whole, part) %}list_has_all({{ whole }}, {{ part }}){% endmacro %}
{% macro look_up(key, found) -%}
{{ split(found.values() | join("\x1e") | literal, "\x1e") if "\x1e" not in found.values() | join else array(found.values() | map("literal")) }}[CAST(enum_code(try_cast({{ key }} AS ENUM({{ found | map("literal") | join(", ") }}))) AS INT) + 1]
{%- endmacro %}
{% macro fail(message, type) %}error({{ message }}){% endmacro %}

{# For a user's column, whose type may be any. Its text must not depend on the session's settings. #}
{% macro as_text(cell) %}CAST({{ cell }} AS {{ d.text }}){% endmacro %}
{% macro has_decimals(cell) %}lower(split_part(typeof({{ cell }}), '(', 1)) IN ('float', 'double', 'decimal'){% endmacro %}
{% macro moment_text(cell) %}{{ as_text(cell) }}{% endmacro %}
{% macro microseconds(time) %}epoch_us({{ time }}){% endmacro %}
{% macro pair_text(cell, plain) %}{{ plain }}{% endmacro %}
{% macro list_text(cell) -%}
CASE WHEN typeof({{ cell }}) LIKE '%]' AND {{ cell }} IS NOT NULL
    THEN concat(chr(31), array_to_string(try_cast({{ cell }} AS VARCHAR[]), chr(31))) ELSE {{ as_text(cell) }} END
{%- endmacro %}
{% macro columns(table, names) %}{{ table }}{% endmacro %}
{# Numbers that stay with their rows however often the query reads them. #}
{% macro stable_row_id(columns) %}row_number() OVER (){% endmacro %}

{# Lists. Places count from 0, and one past the end gives NULL. #}
{% macro integers(numbers) %}CAST('[{{ numbers | join(",") }}]' AS INT[]){% endmacro %}
{% macro item(list, place) %}({{ list }})[{{ place }} + 1]{% endmacro %}
{% macro below(count) %}range({{ count }}){% endmacro %}
{% macro all_but(columns) %}* EXCLUDE ({{ columns | join(", ") }}){% endmacro %}
{% macro joined(list) %}array_to_string({{ list }}, ','){% endmacro %}
{% macro sorted(list) %}list_sort({{ list }}){% endmacro %}
{% macro without_nulls(list) %}list_filter({{ list }}, lambda e: e IS NOT NULL){% endmacro %}
{# In DuckDB 1.4, list_sum() hides the variable of a lambda around it. #}
{% macro list_sum(list, type) %}CAST(list_aggregate({{ list }}, 'sum') AS {{ type }}){% endmacro %}
{% macro list_max(list) %}list_max({{ list }}){% endmacro %}
{% macro place_in(list, value) %}(list_position({{ list }}, {{ value }}) - 1){% endmacro %}

{# The first 60 bits of a text's MD5. #}
{% macro digest(text) %}CAST('0x' || substr(md5({{ text }}), 1, 15) AS BIGINT){% endmacro %}

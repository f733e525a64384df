{# Where PostgreSQL differs from DuckDB, in exported SQL. Text is in the C collation, whatever the database's locale. #}
{% set text = "TEXT" %}
{% set double = "DOUBLE PRECISION" %}
{# It has no try_cast. A cell of the right shape that still cannot be cast is an error either way. #}
{% set try_cast = "CAST" %}
{% set unmerged = "MATERIALIZED " %}
{% macro div(a, b) %}(({{ a }}) / ({{ b }})){% endmacro %}
{% macro one_if(condition) %}CAST({{ condition }} AS INT){% endmacro %}

{% macro escaped(pattern) %}{{ pattern | regex_replace("x\\{(\\w{4})\\}", "u\\1") | literal }}{% endmacro %}
{% macro regexp_match(text, pattern) %}({{ text }} ~ {{ escaped("^(?:" ~ pattern ~ ")$") }}){% endmacro %}
{% macro regexp_replace(text, pattern, by) %}regexp_replace({{ text }}, {{ escaped(pattern) }}, {{ by | literal }}, 'g'){% endmacro %}
{% macro regexp_extract(text, pattern) %}coalesce(substring({{ text }} FROM {{ escaped(pattern) }}), ''){% endmacro %}
{% macro compose(text, accents) %}normalize({{ text }}, NFC){% endmacro %}
{% macro lower(text, ascii) -%}
{% if ascii %}lower(translate({{ text }}, 'İKＡＢＣＤＥＦＧＨＩＪＫＬＭＮＯＰＱＲＳＴＵＶＷＸＹＺ', 'ikabcdefghijklmnopqrstuvwxyz'))
{%- else %}(lower(replace({{ text }}, 'İ', 'i') COLLATE "und-x-icu") COLLATE "C"){% endif %}
{%- endmacro %}

{% macro array(items) %}(ARRAY[{{ items | join(", ") }}]){% endmacro %}
{% macro split(text, mark) %}string_to_array({{ text }}, {{ mark | literal }}){% endmacro %}
{% macro each(list, name, body) -%}
(SELECT ARRAY(SELECT {{ body }} FROM unnest(list) WITH ORDINALITY AS items({{ name }}, place) ORDER BY place) FROM (SELECT {{ list }} AS list OFFSET 0) AS given WHERE list IS NOT NULL)
{%- endmacro %}
{% macro each_numbered(list, name, body) %}{{ each(list, name, body) }}{% endmacro %}
{% macro let(name, value, body) %}(SELECT {{ body }} FROM (SELECT {{ value }} AS {{ name }} OFFSET 0) AS given){% endmacro %}
{% macro as_set(list) %}array_remove({{ list }}, ''){% endmacro %}
{% macro contains_all(whole, part) %}({{ whole }} @> {{ part }}){% endmacro %}
{% macro look_up(key, found) %}(CAST({{ found | tojson | literal }} AS JSONB) ->> {{ key }}){% endmacro %}
{% macro fail(message, type) %}CAST(CAST(CAST({{ message }} AS INT) AS TEXT) AS {{ d.type(type) }}){% endmacro %}

{% macro as_text(cell) %}(CAST({{ cell }} AS TEXT) COLLATE "C"){% endmacro %}
{% macro has_decimals(cell) %}CAST(pg_typeof(coalesce({{ cell }}, NULL)) AS TEXT) IN ('real', 'double precision', 'numeric'){% endmacro %}
{% macro microseconds(time) %}round(CAST(extract(epoch FROM {{ time }}) AS NUMERIC) * 1000000){% endmacro %}
{% macro moment_text(cell) %}((to_json({{ cell }}) #>> '{}') COLLATE "C"){% endmacro %}
{% macro list_text(cell) -%}
CASE WHEN json_typeof(to_json({{ cell }})) = 'array'
    THEN chr(31) || array_to_string(ARRAY(SELECT json_array_elements_text(to_json({{ cell }}))), chr(31)) ELSE {{ as_text(cell) }} END
{%- endmacro %}

{# A range as the interval that sqlrough reads it as: [1,5) is [1,4], and (,5] is [-infinity,5]. #}
{% macro range_end(type, place) -%}
{% set end, step = "nullif(split_part(ends, ',', %d), '')" % place, place - 1 %}
coalesce(CASE WHEN {{ type }} IN ('int4range', 'int8range') THEN CAST(CAST({{ end }} AS BIGINT) - {{ step }} AS TEXT)
    WHEN {{ type }} = 'daterange' THEN {{ moment_text("CAST(%s AS DATE) - %d" % (end, step)) }}
    WHEN {{ type }} = 'tsrange' THEN {{ moment_text("CAST(%s AS TIMESTAMP)" % end) }}
    WHEN {{ type }} = 'tstzrange' THEN {{ moment_text("CAST(%s AS TIMESTAMPTZ)" % end) }} ELSE {{ end }} END, '{{ "-" if place == 1 }}infinity')
{%- endmacro %}
{% macro pair_text(cell, plain) -%}
{% set type = "pg_typeof(coalesce(%s, NULL))" % cell %}
{% set closed = "'[' || %s || ',' || %s || ']'" % (range_end("CAST(%s AS TEXT)" % type, 1), range_end("CAST(%s AS TEXT)" % type, 2)) %}
CASE WHEN {{ type }} NOT IN (SELECT rngtypid FROM pg_range) THEN {{ plain }}
    WHEN {{ as_text(cell) }} <> 'empty' THEN {{ let("ends", "translate(%s, '[]()\"', '')" % as_text(cell), closed) }} END
{%- endmacro %}

{# A column made without quotes is in lower case. A name resolves in the nearest scope that has it:
   first as it is spelt, then in lower case, and last as an error that names it. #}
{% macro unquoted(name) %}{{ name.encode().lower().decode() | name }}{% endmacro %}
{% macro columns(table, names) -%}
{% set cased = names | select("like", ".*[A-Z].*") | list %}
{% if not cased %}{{ table }}{% else -%}
(SELECT named.*
    FROM (SELECT {% for name in cased %}CAST(CAST({{ ("there is no column " ~ name) | literal }} AS TEXT) AS INT) AS {{ unquoted(name) }}{{ ", " if not loop.last }}{% endfor %}) AS absent,
    LATERAL (SELECT spelt.* FROM {{ table }} AS own, LATERAL (
        SELECT spelt.* FROM (SELECT {% for name in cased %}{{ unquoted(name) }} AS {{ name | name }}{{ ", " if not loop.last }}{% endfor %}) AS in_lower_case,
        LATERAL (SELECT {{ names | map("name") | join(", ") }} FROM (SELECT own.*) AS own) AS spelt
    ) AS spelt) AS named)
{%- endif %}
{%- endmacro %}

{% macro integers(numbers) %}CAST('{{ "{" ~ numbers | join(",") ~ "}" }}' AS INT[]){% endmacro %}
{% macro sorted(list) %}ARRAY(SELECT unnest({{ list }}) ORDER BY 1){% endmacro %}
{% macro without_nulls(list) %}array_remove({{ list }}, NULL){% endmacro %}
{% macro list_sum(list, type) %}(SELECT CAST(sum(e) AS {{ type }}) FROM unnest({{ list }}) AS e){% endmacro %}
{% macro list_max(list) %}(SELECT max(e) FROM unnest({{ list }}) AS e){% endmacro %}
{% macro place_in(list, value) %}(array_position({{ list }}, {{ value }}) - 1){% endmacro %}

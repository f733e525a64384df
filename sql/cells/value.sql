{# From a cell of any type to its value, by a ColumnSpec. Loading, predict and exported SQL all take these steps:
   cell ─▶ text ─▶ word (NULL if missing) ─▶ parsed (NULL if it cannot be read) ─▶ value #}
{% from "cells/text.sql" import cast, clean, inside, position, typed, unless %}

{# A typed number gets a fourth decimal if it has three, so that its point cannot be taken for a thousands mark. #}
{% macro text(spec, cell) -%}
{% set plain = d.as_text(cell) %}
{% if spec.end %}{{ d.pair_text(cell, d.moment_text(cell) if spec.reader == "date" else plain) }}
{%- elif spec.reader == "date" %}{{ d.moment_text(cell) }}
{%- elif spec.reader == "number" and (spec.decimal == "comma" or spec.whole) -%}
CASE WHEN {{ d.has_decimals(cell) }} AND {{ plain }} LIKE '%.___' THEN {{ plain }} || '0' ELSE {{ plain }} END
{%- elif spec.reader in ("label", "set") -%}
CASE WHEN {{ d.has_decimals(cell) }} AND lower({{ plain }}) LIKE '%nan' THEN NULL ELSE {{ d.list_text(cell) if spec.reader == "set" else plain }} END
{%- else %}{{ plain }}{% endif %}
{%- endmacro %}

{% macro known_word(spec, word) -%}
{% if spec.gap_words %}CASE WHEN {{ "lower(%s)" % word if spec.ascii else d.lower(word, false) }} NOT IN ({{ spec.gap_words | unique | map("literal") | join(", ") }}) THEN {{ word if spec.reader == "set" else "lower(%s)" % word }} END
{%- else %}{{ unless(word, spec.missing) }}{% endif %}
{%- endmacro %}

{# One end of [a, b] or <a, b>, or of a struct without its names. Beside decimal commas, people write [0,4; 0,7]. #}
{% macro end_of(spec, pair) -%}
{% set brackets = "[\\[{(]" if spec.kind == "interval" else "[<〈〈⟨{(]" %}
{% set both = d.regexp_replace(inside(pair), "['\"][^'\"]*['\"]: ?|['\"]", "") %}
CASE WHEN {{ d.regexp_match(pair, brackets ~ "[^;]*;[^;]*[\\]>〉〉⟩]") }} THEN replace(split_part({{ both }}, ';', {{ spec.end }}), ',', '.')
WHEN {{ d.regexp_match(pair, brackets ~ "[^,]*,[^,]*[\\]>〉〉⟩]|[{(][^,]*,[^,]*[})]") }} THEN split_part({{ both }}, ',', {{ spec.end }})
ELSE '(' || {{ pair }} || ')' END
{%- endmacro %}

{% macro word(spec, text, accents=()) -%}
{% set whole = d.let("cleaned", clean(text, not spec.ascii, accents), known_word(spec, "cleaned")) %}
{{ d.let("pair", whole, d.let("one", "trim(%s)" % end_of(spec, "pair"), known_word(spec, "one"))) if spec.end else whole }}
{%- endmacro %}

{% macro parsed(spec, word) -%}
{% import "cells/%s.sql" % spec.reader as reader %}
{{ reader.parsed(spec, word) }}
{%- endmacro %}

{# Most cells are a plain number, or one of a few labels as it stands, and are spared the `slow` way. #}
{% macro quickly(spec, text, slow) -%}
{% set labels = (spec.labels or ()) | reject("in", spec.missing) | map("literal") | list if spec.reader == "label" and not spec.many_labels %}
{% if labels %}CASE WHEN trim({{ text }}) IN ({{ labels | join(", ") }}) THEN trim({{ text }}) WHEN {{ text }} IS NOT NULL THEN {{ slow }} END
{%- elif spec.type == "DOUBLE" and not spec.end -%}
CASE WHEN {{ d.regexp_match(text, "-?\\d{1,30}" ~ ("" if spec.decimal == "comma" or spec.whole else "(\\.\\d{1,30})?")) }} THEN CAST({{ text }} AS {{ d.double }}) WHEN {{ text }} IS NOT NULL THEN {{ slow }} END
{%- else %}{{ slow }}{% endif %}
{%- endmacro %}

{% macro label(spec, text, is_clean) -%}
{{ parsed(spec, text) if is_clean else quickly(spec, text, d.let("word", word(spec, text), parsed(spec, "word"))) }}
{%- endmacro %}

{% macro known(float, type) %}nullif({{ float }}, {{ typed("nan", type) }}){% endmacro %}
{% macro has_shape(spec, text, shape) %}{{ d.regexp_match("trim(%s)" % text, spec.patterns[shape]) }}{% endmacro %}
{% macro either_first(text) %}{{ d.regexp_match("trim(%s)" % text, "(0?[1-9]|1[0-2])[-./](0?[1-9]|1[0-2])[-./].*") }}{% endmacro %}

{# Without the numbers that mark a missing value, however they were written. #}
{% macro number(spec, parsed) -%}
{% if spec.reader == "number" and spec.missing_numbers -%}
CASE WHEN {{ parsed }} NOT IN ({% for mark in spec.missing_numbers %}{{ typed(mark, spec.type) if spec.family == "float" else mark }}{{ ", " if not loop.last }}{% endfor %}) THEN {{ parsed }} END
{%- else %}{{ parsed }}{% endif %}
{%- endmacro %}

{% macro value(spec, parsed) -%}
{{ position(number(spec, parsed), spec.order, "DOUBLE" if spec.family == "integer" else spec.type) if spec.order else number(spec, parsed) }}
{%- endmacro %}

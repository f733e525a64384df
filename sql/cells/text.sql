{# Small expressions on text and constants. #}

{# Without blanks around it, and with one spelling for blanks and, unless that cannot matter, for accents. #}
{% macro clean(cell, compose=true, accents=()) -%}
{% set spaced = d.regexp_replace(cell, "[\\x{00A0}\\x{1680}\\x{2000}-\\x{200A}\\x{202F}\\x{205F}\\x{3000}]", " ") %}
{% set bare = d.regexp_replace(spaced, "^[\\t-\\r ]+|[\\t-\\r ]+$|[\\x{0000}\\x{200B}\\x{FEFF}]", "") %}
CASE WHEN {{ d.regexp_match(cell, "[ -~]*") }} THEN trim({{ cell }}) ELSE {{ d.compose(bare, accents) if compose else bare }} END
{%- endmacro %}

{# What labels share if they differ only in case, in the width of their letters, or by a final period. #}
{% macro likeness(word, ascii=false) -%}
trim(TRAILING '.' FROM CASE WHEN {{ d.regexp_match(word, "[ -~]*") }} THEN lower({{ word }})
    ELSE translate({{ d.lower(word, ascii) }}, 'ςａｂｃｄｅｆｇｈｉｊｋｌｍｎｏｐｑｒｓｔｕｖｗｘｙｚ０１２３４５６７８９', 'σabcdefghijklmnopqrstuvwxyz0123456789') END)
{%- endmacro %}

{% macro unless(value, texts) -%}
{% if texts %}CASE WHEN {{ value }} NOT IN ({{ texts | map("literal") | join(", ") }}) THEN {{ value }} END{% else %}{{ value }}{% endif %}
{%- endmacro %}

{% macro unless_cleaned(cell, texts) %}CASE WHEN {{ unless(clean(cell), texts) }} IS NOT NULL THEN {{ cell }} END{% endmacro %}

{% macro inside(text) %}substr({{ text }}, 2, length({{ text }}) - 2){% endmacro %}
{% macro as_text(value) %}CAST({{ value }} AS {{ d.text }}){% endmacro %}
{% macro member(struct, name) %}{{ struct }}.{{ name | name }}{% endmacro %}
{% macro cast(value, type) %}{{ d.try_cast }}({{ value }} AS {{ d.type(type) }}){% endmacro %}
{% macro unnumbered(text) %}NOT {{ d.regexp_match(text, "\\p{L}+[-_ ]?\\d+") }}{% endmacro %}
{% macro enumerated(text, labels) %}try_cast({{ text }} AS ENUM({{ labels | map("literal") | join(", ") }})){% endmacro %}
{% macro is_filled(fields) %}(concat({{ fields[0].sql }}, '') > '!' OR trim(concat({{ fields | join(", ", "sql") }})) <> ''){% endmacro %}

{# A constant from its text; a set's is a list. #}
{% macro typed(text, type) -%}
CAST({{ "NULL" if text is none else d.array(text | map("literal")) if type.endswith("]") else text | literal }} AS {{ d.type(type) }})
{%- endmacro %}

{# The place of a value among a few known ones. #}
{% macro position(value, known, type) -%}
CASE {{ value }}{% for text in known %} WHEN {{ typed(text, type) }} THEN {{ loop.index0 }}{% endfor %} END
{%- endmacro %}

{# Whether a cell would lose something by being written as its value. A double keeps 15 digits. #}
{% macro changed(cell, value, gaps) -%}
CASE WHEN {{ cell }} IS NULL OR {{ as_text(value) }} = trim({{ cell }}) THEN false
WHEN {{ value }} IS NULL THEN {{ unless("lower(trim(%s))" % cell, gaps) }} IS NOT NULL
ELSE NOT {{ d.regexp_match(cell, " *((?i:true|false)|-?(0|[1-9]\\d{0,8})([.,]\\d{1,6})?) *") }} END
{%- endmacro %}

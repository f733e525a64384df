{# From a cell's text to its value. Each macro takes and gives an expression. #}

{% macro clean(cell) -%}
CASE WHEN {{ d.fits(cell, "[ -~]*") }} THEN trim({{ cell }})
ELSE {{ d.compose(d.swap(d.swap(cell, "\\p{Zs}", " "), "^\\s+|\\s+$|[\\x00\\x{200B}\\x{FEFF}]", "")) }} END
{%- endmacro %}

{# What labels share if they differ only in case, in the width of their letters, or by a final period. #}
{% macro likeness(word) -%}
trim(TRAILING '.' FROM translate(lower({{ word }}), 'ａｂｃｄｅｆｇｈｉｊｋｌｍｎｏｐｑｒｓｔｕｖｗｘｙｚ０１２３４５６７８９', 'abcdefghijklmnopqrstuvwxyz0123456789'))
{%- endmacro %}

{% macro unless(value, marks) -%}
{% if marks %}CASE WHEN {{ value }} NOT IN ({{ marks | map("literal") | join(", ") }}) THEN {{ value }} END{% else %}{{ value }}{% endif %}
{%- endmacro %}

{# What is left of a number without its currency or percent sign, and without blanks between thousands. #}
{% macro bare(text) -%}
replace({{ d.swap(text, "[$€£¥%'’\\p{Z}]", "") }}, '−', '-')
{%- endmacro %}

{% macro number(text, mark, type) -%}
{{ d.parse("replace(replace(%s, '%s', ''), ',', '.')" % (bare(text), "," if mark == "." else "."), type) }}
{%- endmacro %}

{% macro inside(text) %}substr({{ text }}, 2, length({{ text }}) - 2){% endmacro %}

{# One end of [a, b] or <a, b>. Beside decimal commas, people write [0,4; 0,7]. #}
{% macro end(text, place) -%}
try_cast(trim(CASE WHEN contains({{ text }}, ';')
    THEN replace(split_part({{ inside(text) }}, ';', {{ place }}), ',', '.')
    ELSE split_part({{ inside(text) }}, ',', {{ place }}) END) AS DOUBLE)
{%- endmacro %}

{% macro elements(text, mark) -%}
{{ d.as_set(d.each(d.split(text, mark), d.swap("e", "^\\s*['\"]?|['\"]?\\s*$", ""))) }}
{%- endmacro %}

{% macro native_set(list) -%}
{{ d.as_set(d.each(list, clean("CAST(e AS %s)" % d.text))) }}
{%- endmacro %}

{% macro date(text, formats) -%}
{{ d.moment(d.swap(text, "[-./, ]+", " "), formats) }}
{%- endmacro %}

{% macro iso_date(text) %}{{ d.iso_moment(text) }}{% endmacro %}
{% macro clock(text) %}{{ d.clock(text) }}{% endmacro %}
{% macro as_text(value) %}CAST({{ value }} AS {{ d.text }}){% endmacro %}
{% macro member(struct, name) %}{{ struct }}.{{ name | name }}{% endmacro %}
{% macro typed(text, type) %}CAST({{ text | literal }} AS {{ d.type(type) }}){% endmacro %}
{% macro cast(value, type) %}try_cast({{ value }} AS {{ d.type(type) }}){% endmacro %}

{# The code of a value that is among a few known ones. #}
{% macro position(value, known, type, first=0) -%}
CASE {{ value }}{% for text in known %} WHEN {{ typed(text, type) }} THEN {{ first + loop.index0 }}{% endfor %} END
{%- endmacro %}

{% macro year_first(text) %}{{ d.fits(text, "\\d{4}[-/].*") }}{% endmacro %}
{% macro lower_set(set) %}{{ d.as_set(d.each(set, "lower(e)")) }}{% endmacro %}
{% macro unnumbered(text) %}NOT {{ d.fits(text, "\\p{L}+[-_ ]?\\d+") }}{% endmacro %}

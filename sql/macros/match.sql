{# When row y is in row x's granule. Both are tables of unpacked codes a0, a1, … #}

{% macro code(part) %}({{ d.shr("k%d" % part.word, part.shift) }} & {{ part.mask }}){% endmacro %}

{% macro unpack(parts) %}
{% for part in parts %}
    , CAST({{ code(part) }} AS {{ "SMALLINT" if part.bits < 15 else "INT" if part.bits < 31 else "BIGINT" }}) AS {{ part.name }}
{% endfor %}
{% endmacro %}

{% macro part_matches(part) -%}
{% set x, y = "x." ~ part.name, "y." ~ part.name %}
{% set test = {
    "same": "%s = %s" % (y, x),
    "at_least": "%s >= %s" % (y, x),
    "at_most": "%s <= %s" % (y, x),
    "covers": "(%s & %s) = %s" % (y, x, x),
    "within": "(%s & %s) = %s" % (y, x, y),
}[part.test] %}
{% if part.wild %}({{ test }} OR {{ x }} = 0 OR {{ y }} = 0)
{%- elif part.gaps and part.test != "same" %}{{ test }} AND ({{ x }} = 0) = ({{ y }} = 0)
{%- else %}{{ test }}{% endif %}
{%- endmacro %}

{% macro matches(attribute) -%}
({% for part in attribute.parts %}{{ part_matches(part) }}{{ " AND " if not loop.last }}{% endfor %})
{%- endmacro %}

{% macro in_granule(attributes, quorum) -%}
{% if not attributes %}true
{% elif quorum == attributes | length %}
{% for attribute in attributes %}{{ matches(attribute) }}{{ "\n    AND " if not loop.last }}{% endfor %}
{% else %}
{% for attribute in attributes %}CAST({{ matches(attribute) }} AS SMALLINT){{ "\n    + " if not loop.last }}{% endfor %} >= {{ quorum }}
{% endif %}
{%- endmacro %}

{# The attributes on which y matches x, as bits of m0, m1, … #}
{% macro agreement_words(attributes, bits) -%}
{% for word in attributes | batch(bits) %}
    {% for attribute in word %}
    {{ "| " if not loop.first }}(CAST({{ matches(attribute) }} AS BIGINT) * {{ 2 ** loop.index0 }})
    {% endfor %}
    AS m{{ loop.index0 }}{{ "," if not loop.last }}
{% endfor %}
{%- endmacro %}

{# Whether agreements m0, m1, … reach the quorum of the subset s0, s1, … #}
{% macro enough_agree(words) -%}
{% if words == 1 %}bit_count(m0 & s0) >= CAST(quorum AS TINYINT)
{%- else %}{% for word in range(words) %}{{ d.ones("m%d & s%d" % (word, word)) }}{{ " + " if not loop.last }}{% endfor %} >= quorum{% endif %}
{%- endmacro %}

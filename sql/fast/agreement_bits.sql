{# A pair's matches kept as bits, so that any subset's quorum is one bit count. Equals in_granule of definitions/match.sql. #}
{% from "definitions/match.sql" import matches %}

{# The attributes on which y matches x, as bits of m0, m1, … #}
{% macro agreement_words(attributes, bits) -%}
{% for word in attributes | batch(bits) %}
    {% for attribute in word %}
    {{ "| " if not loop.first }}(CAST({{ matches(attribute) }} AS BIGINT) * {{ 2 ** loop.index0 }})
    {% endfor %}
    AS m{{ loop.index0 }}{{ "," if not loop.last }}
{% endfor %}
{%- endmacro %}

{# How many of the subset s0, s1, … the agreements m0, m1, … have. #}
{% macro agreeing(words) -%}
{% for word in range(words) %}{{ d.bit_count("m%d & s%d" % (word, word)) }}{{ " + " if not loop.last }}{% endfor %}
{%- endmacro %}

{# Whether they reach its quorum. #}
{% macro enough_agree(words) -%}
{% if words == 1 %}bit_count(m0 & s0) >= CAST(quorum AS TINYINT)
{%- else %}{{ agreeing(words) }} >= quorum{% endif %}
{%- endmacro %}

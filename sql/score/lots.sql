{# A number below `lots` that depends only on some values and on the seed's `factors`. It is the same on every engine. #}
{% macro lot(values, factors, lots) -%}
(({{ factors["1"] }}{% for name, value in values.items() %} + {{ value }} % {{ lots }} * CAST({{ factors[name] }} AS BIGINT) % {{ lots }}{% endfor %}) % {{ lots }})
{%- endmacro %}

{# The cases that are asked about, each with its lot. #}
{% macro with_lots(rows, cases, words, factors, lots) -%}
{% set values = {"class": "CAST(class AS BIGINT)"} %}
{% for word in words %}{{ values.update({word: word}) or "" }}{% endfor %}
(SELECT *, {{ lot(values, factors, lots) }} AS lot FROM {{ rows }} AS cases WHERE {{ cases.asked }}) AS drawn
{%- endmacro %}

{% macro columns(cases, words, times=none) -%}
{{ (words + ["class"] + cases.noted | list) | join(", ") }}{% for name in cases.summed %}, {{ "%s * %s AS " % (name, times) if times }}{{ name }}{% endfor %}
{%- endmacro %}

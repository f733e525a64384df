{# The number of the last branch of a tree that a coded row reaches, or what `numbers` has for it. #}
{% macro branch(node, numbers=none) -%}
{% set own = node.number if numbers is none else numbers.get(node.number, -1) %}
{% if node.by %}
    {% set sides = [] %}
    {% for code in node.by.codes %}{{ sides.append(0 if code in node.children[0].codes else 1 if code in node.children[1].codes else 2) or "" }}{% endfor %}
CASE {{ d.item(d.integers(sides), "c%d" % node.by.number) }}{% for child in node.children %} WHEN {{ loop.index0 }} THEN {{ branch(child, numbers) }}{% endfor %} ELSE {{ own }} END
{%- else %}{{ own }}{% endif %}
{%- endmacro %}

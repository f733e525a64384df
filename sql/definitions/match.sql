{# When row y matches row x, and so when y lies in x's granule [x].
   The same macros compare integer codes inside the engine, and plain values in exported SQL. #}

{# The comparisons, on two known values. Preferring low swaps x and y. #}
{% macro same(x, y) %}{{ y }} = {{ x }}{% endmacro %}
{% macro at_least(x, y) %}{{ y }} >= {{ x }}{% endmacro %}
{% macro covers(x, y) %}{{ d.contains_all(y, x) }}{% endmacro %}
{% macro covers_bits(x, y) %}({{ y }} & {{ x }}) = {{ x }}{% endmacro %}
{% macro between(value, low, high) %}({{ value }} BETWEEN {{ low }} AND {{ high }}){% endmacro %}
{% macro same_set(x, y) %}({{ covers(x, y) }} AND {{ covers(y, x) }}){% endmacro %}

{# Within a radius, numbers are compared as they are written. One that is far beyond all the evidence need not keep its digits. #}
{% macro as_written(value, radius) -%}
{% set most = 10 ** (37 - radius.decimals) // 2 %}
{% set number = d.microseconds(value) if radius.of_time else value %}
CAST(CASE WHEN {{ number }} > {{ most }}e0 THEN '{{ most }}' WHEN {{ number }} < -{{ most }}e0 THEN '-{{ most }}' ELSE CAST({{ number }} AS {{ d.text }}) END AS DECIMAL(37, {{ radius.decimals }}))
{%- endmacro %}

{# A special value stands outside the order. #}
{% macro unless_apart(x, y, special, usual) -%}
(CASE WHEN {{ x }} IN ({{ special | join(", ") }}) OR {{ y }} IN ({{ special | join(", ") }}) THEN {{ same(x, y) }} ELSE {{ usual }} END)
{%- endmacro %}

{% macro holds(comparison, x, y, coded=false) -%}
{% import "definitions/match.sql" as definitions %}
{{ comparison.holds(definitions, x, y, coded) }}
{%- endmacro %}

{# A missing value matches everything if it is `wild`, and otherwise only another. Its code is 0. #}
{% macro part_matches(part) -%}
{% set x, y, missing = "x." ~ part.name, "y." ~ part.name, "= 0" if part.coded else "IS NULL" %}
{% set test = between(x, "y." ~ part.ends[0].name, "y." ~ part.ends[1].name) if part.ends else holds(part.comparison, x, y, part.coded) %}
{% if part.wild %}({{ test }} OR {{ x }} {{ missing }} OR {{ y }} {{ missing }})
{%- elif not part.gaps or (part.coded and part.comparison.is_equality) %}{{ test }}
{%- elif part.coded %}{{ test }} AND ({{ x }} = 0) = ({{ y }} = 0)
{%- elif part.comparison.name == "same" %}{{ y }} IS NOT DISTINCT FROM {{ x }}
{%- else %}CASE WHEN {{ x }} IS NULL OR {{ y }} IS NULL THEN {{ x }} IS NULL AND {{ y }} IS NULL ELSE {{ test }} END{% endif %}
{%- endmacro %}

{# An attribute counts once, however many parts it has. #}
{% macro matches(attribute) -%}
({% for part in attribute.parts %}{{ part_matches(part) }}{{ " AND " if not loop.last }}{% endfor %})
{%- endmacro %}

{% macro at_least_so_many(conditions, quorum) -%}
{% if not conditions %}true
{%- elif quorum == conditions | length %}{{ conditions | chained("\n    AND ") }}
{%- else %}{{ conditions | map("wrapped", d.one_if) | list | chained("\n    + ") }} >= {{ quorum }}{% endif %}
{%- endmacro %}

{# y is in [x] if it matches x on ⌈δ·|A|⌉ of the attributes A. That number is the quorum. #}
{% macro in_granule(attributes, quorum) -%}
{{ at_least_so_many(attributes | map("wrapped", matches) | list, quorum) }}
{%- endmacro %}

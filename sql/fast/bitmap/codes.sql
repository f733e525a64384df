{# Codes as the bitmap join wants them: higher is better, and a wildcard needs no special test. #}

{% macro upward(part, name) -%}
{% if not part.comparison.backward %}{{ name }}
{%- elif part.gaps %}CASE WHEN {{ name }} = 0 THEN 0 ELSE {{ part.levels }} - {{ name }} END
{%- else %}({{ part.levels - 1 }} - {{ name }}){% endif %}
{%- endmacro %}

{% macro probe(part) %}{{ upward(part, part.name) }}{% endmacro %}

{# As a probe a wildcard is the worst value; as evidence it is the best. #}
{% macro evidence(part) -%}
{% set code = upward(part, part.in_evidence or part.name) %}
{% if part.wild and not part.comparison.is_equality %}CASE WHEN {{ part.name }} = 0 THEN {{ part.levels - 1 }} ELSE {{ code }} END
{%- else %}{{ code }}{% endif %}
{%- endmacro %}

{% macro digit(code, unit, radix, top) -%}
{% set high = d.div(code, unit) if unit > 1 else code %}
{{ high if top else "(%s %% %d)" % (high, radix) }}
{%- endmacro %}

{% macro wild_digit(part, unit, radix, top) -%}
CASE WHEN {{ part.name }} = 0 THEN 0 ELSE 1 + {{ digit("(%s - 1)" % part.name, unit, radix, top) }} END
{%- endmacro %}

{% macro known(part) %}least({{ part.name }}, 1){% endmacro %}

{# The first probe code that a row of evidence matches, and the first after that which it does not. #}
{% macro first_matched(part) -%}
{% if not part.ends %}{{ known(part) }}{% elif part.wild %}greatest({{ part.ends[0].name }}, 1){% else %}{{ part.ends[0].name }}{% endif %}
{%- endmacro %}
{% macro past_matched(part) %}CAST({{ evidence(part.bounds[0]) }} AS INT) + 1{% endmacro %}

{# The three regions. With confidence p = support / total, a row is positive (0) if p ≥ α, otherwise negative (2) if p ≤ β,
   and otherwise boundary (1), as it is with no evidence. Fractions are compared in whole numbers, so this is exact. #}

{% macro positive(support, total, thresholds) -%}
({{ support }}) * {{ thresholds.alpha.denominator }} >= ({{ total }}) * {{ thresholds.alpha.numerator }}
{%- endmacro %}

{% macro region(support, total, thresholds) -%}
CASE WHEN {{ total }} = 0 THEN 1
    WHEN {{ positive(support, total, thresholds) }} THEN 0
    WHEN ({{ support }}) * {{ thresholds.beta.denominator }} <= ({{ total }}) * {{ thresholds.beta.numerator }} THEN 2
    ELSE 1 END
{%- endmacro %}

{% macro region_name(region) -%}
CASE {{ region }} WHEN 0 THEN 'positive' WHEN 1 THEN 'boundary' ELSE 'negative' END
{%- endmacro %}

{# A line's class. With a target, only a positive row is said to be of it. #}
{% macro class_shown(label, region, concepts) %}{{ "CASE WHEN %s = 0 THEN %s END" % (region, label) if concepts.targeted else label }} AS class{% endmacro %}

{# A line's region and, if the user has named them, its action. #}
{% macro region_shown(region, concepts) -%}
{{ region_name(region) }} AS region
{%- if concepts.actions %}, CASE {{ region }}{% for name in concepts.actions %} WHEN {{ loop.index0 }} THEN {{ name | literal }}{% endfor %} END AS {{ "action" | name }}{% endif %}
{%- endmacro %}

{# A row's best concept has the highest rank: the most rows, and on a tie the first class. #}
{% macro rank(n, class, classes) %}(({{ n }}) * {{ classes }} + {{ classes - 1 }} - {{ class }}){% endmacro %}
{% macro class_of_rank(rank, classes) %}({{ classes - 1 }} - {{ rank }} % {{ classes }}){% endmacro %}

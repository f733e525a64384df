{# A confidence of support / total against the thresholds, compared in whole numbers.
   Regions are 0 (positive), 1 (boundary) and 2 (negative); with no evidence it is the boundary. #}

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

{# Orders a granule's classes: by their rows, then the first class before later ones. #}
{% macro rank(n, class, classes) %}(({{ n }}) * {{ classes }} + {{ classes - 1 }} - {{ class }}){% endmacro %}

{# How many of a marked case's required rows keep their decision, with n of their class among a total. #}
{% from "definitions/region.sql" import positive, region %}
{% macro kept(region_rule, keep_boundary, row="") -%}
{% set decided = positive("n", "total", region_rule.thresholds) %}
{% if region_rule.targeted %}
    {% set decided = "CASE WHEN %sclass = 0 THEN %s ELSE %s = 2 END" % (row, decided, region("total - n", "total", region_rule.thresholds)) %}
{% endif %}
CASE WHEN {{ decided }} THEN {{ row }}must_stay_decided ELSE 0 END
{% if keep_boundary %}
    + CASE WHEN {{ region("n", "total", region_rule.thresholds) }} < 2 THEN {{ row }}must_not_turn_negative ELSE 0 END
{% endif %}
{%- endmacro %}

{# A decision that three times the evidence against it, and two rows more, would overturn. A subset loses these first. #}
{% macro fragile(support, thresholds) %}NOT {{ positive(support, "%s + 3 * (total - (%s)) + 2" % (support, support), thresholds) }}{% endmacro %}

{# The first rule that a row of features meets decides it. #}
{% from "cells/text.sql" import typed %}
{% from "definitions/match.sql" import at_least_so_many, holds %}
{% from "scorecard/axis.sql" import has_code %}

{% macro meets(condition, spec, wild) -%}
{% set y = "f%d_" % condition.feature %}
{% if condition.values[0] is none %}({{ y }}0 IS NULL)
{%- elif condition.steps is defined %}coalesce({{ y }}0 IN ({{ condition.values | join(", ") }}), {{ wild | lower }})
{%- else %}(CASE WHEN {{ y }}0 IS NULL THEN {{ wild | lower }} ELSE
{%- for comparison, value, type in zip(condition.comparisons, condition.values, spec.types) %} {{ holds(comparison, typed(value, type), y ~ loop.index0) }}{{ " AND" if not loop.last }}{% endfor %} END)
{%- endif %}
{%- endmacro %}

{# Its number from 1, or 0 for none. Of an ordered decision's rules, those of one `cut` count. #}
{% macro first_rule(rules, features, wild, cut=none) -%}
CASE
{% for number, rule in zip(range(1, rules | length + 1), rules) if cut in (none, rule.concept) %}
    {% set tests = [] %}
    {% for condition in rule.conditions %}{{ tests.append(has_code(condition.axis, features, condition.codes) if condition.axis is defined else meets(condition, features[condition.feature], wild)) or "" }}{% endfor %}
    WHEN {{ at_least_so_many(tests, rule.quorum) }} THEN {{ number }}
{% else %}
    WHEN false THEN 0
{% endfor %}
    ELSE 0 END
{%- endmacro %}

{# A FROM clause with the columns `kept`, the rule's number, and its class's label and region's number. #}
{% macro decided(rows, kept, rules, features, concepts, wild) -%}
(
    SELECT {% for column in kept %}{{ column }}, {% endfor %}{{ first_rule(rules, features, wild) }} AS rule_no
    FROM {{ rows }}
) AS ruled JOIN (VALUES
    (0, {{ typed(none, concepts.label_type) }}, 1){% for rule in rules %},
    ({{ loop.index }}, {{ typed(concepts.labels[rule.concept], concepts.label_type) }}, {{ rule.region.value }}){% endfor %}

) AS verdicts(rule_no, label, verdict) USING (rule_no)
{%- endmacro %}

{# When values match, on features rather than codes. y is the row that should be at least as good. #}
{% from "export/values.sql" import constant %}

{% macro passes(test, type, x, y) -%}
{% if type.endswith("]") %}
{{- {"covers": d.holds(y, x), "within": d.holds(x, y), "same": "%s AND %s" % (d.holds(y, x), d.holds(x, y))}[test] }}
{%- else %}{{ y }} {{ {"same": "=", "at_least": ">=", "at_most": "<="}[test] }} {{ x }}{% endif %}
{%- endmacro %}

{% macro matches(feature, number, tests, wild) -%}
{% set x, y = "x.f%d_" % number, "y.f%d_" % number %}
{% if tests | list == ["same"] and not wild and not feature.types[0].endswith("]") %}({{ y }}0 IS NOT DISTINCT FROM {{ x }}0)
{%- else %}(CASE WHEN {{ x }}0 IS NULL OR {{ y }}0 IS NULL THEN {{ "true" if wild else "%s0 IS NULL AND %s0 IS NULL" % (x, y) }} ELSE
{%- for test in tests %} {{ passes(test, feature.types[loop.index0], x ~ loop.index0, y ~ loop.index0) }}{{ " AND" if not loop.last }}{% endfor %} END)
{%- endif %}
{%- endmacro %}

{% macro meets(condition, feature, wild) -%}
{% set y = "f%d_" % condition.feature %}
{% if condition.values[0] is none %}({{ y }}0 IS NULL)
{%- else %}(CASE WHEN {{ y }}0 IS NULL THEN {{ wild | lower }} ELSE
{%- for test in condition.tests %} {{ passes(test, feature.types[loop.index0], constant(condition.values[loop.index0], feature.types[loop.index0]), y ~ loop.index0) }}{{ " AND" if not loop.last }}{% endfor %} END)
{%- endif %}
{%- endmacro %}

{% macro enough(tests, quorum) -%}
{% if not tests %}true
{%- elif quorum == tests | length %}{{ tests | join("\n            AND ") }}
{%- else %}CAST({{ tests | join(" AS INT)\n            + CAST(") }} AS INT) >= {{ quorum }}{% endif %}
{%- endmacro %}

{# The number of the first rule that a row meets, from 1, or 0. #}
{% macro first_rule(rules, features, wild) -%}
CASE
{% for rule in rules %}
    {% set tests = [] %}
    {% for condition in rule.conditions %}{{ tests.append(meets(condition, features[condition.feature], wild)) or "" }}{% endfor %}
        WHEN {{ enough(tests, rule.quorum) }} THEN {{ loop.index }}
{% else %}
        WHEN false THEN 0
{% endfor %}
        ELSE 0 END
{%- endmacro %}

{# The rules as a CASE expression that needs no Python. #}
{% from "export/cases.sql" import cases %}
{% from "definitions/region.sql" import class_shown, region_shown %}
{% from "rules/first_rule.sql" import decided %}
{% set shown = leading.values() | map("wrapped", sources.get) | list %}
-- The first rule that a row meets decides it. A row that meets none has rule 0, and is deferred.
{{ cases(table, sources, groups, places, features, none, concepts, shown or ["id"]) }}
SELECT {% for name, column in zip(leading, shown) %}{{ column }} AS {{ name | name }}, {% endfor %}{{ class_shown("label", "verdict", concepts) }}, {{ region_shown("verdict", concepts) }}, rule_no AS {{ "rule" | name }}
FROM {{ decided("cases", shown, rules, features, concepts, settings.missing == "match") }}
) AS lines

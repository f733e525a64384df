{# The rules as a CASE expression that needs no Python. #}
{% from "export/conditions.sql" import first_rule %}
{% from "export/values.sql" import columns %}
-- The first rule that a row meets decides it. Deciding rules come first, from the most confident.
-- A row that meets none has rule 0, and is deferred.
WITH cases AS (
    SELECT 0 AS class{% for value in leading.values() %}, {{ value }} AS shown{{ loop.index0 }}{% endfor %}

{{ columns(features) }}
    FROM {{ table }}
), ruled AS (
    SELECT cases.*, {{ first_rule(rules, features, wild) }} AS rule_no
    FROM cases
)
SELECT {% for name in leading %}shown{{ loop.index0 }} AS {{ name | name }}, {% endfor %}verdicts.label AS class, verdicts.region, ruled.rule_no AS {{ "rule" | name }}
FROM ruled JOIN (VALUES
    (0, NULL, 'boundary'){% for rule in rules %},
    ({{ loop.index }}, {{ labels[rule.concept] }}, '{{ rule.region }}'){% endfor %}

) AS verdicts(rule_no, label, region) ON verdicts.rule_no = ruled.rule_no

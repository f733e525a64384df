{# The rules of an ordered decision as CASE expressions that need no Python. #}
{% from "export/cases.sql" import cases %}
{% from "ordered/votes.sql" import label %}
{% from "rules/first_rule.sql" import first_rule %}
{% set shown, cuts = leading.values() | map("wrapped", sources.get) | list, range(1, concepts.labels | length) %}
-- At each cut between two classes, the first rule that a row meets says on which side it lies.
-- rule_1, rule_2, … have those rules' numbers, or 0. Where the cuts disagree, the row gets the range between them.
{{ cases(table, sources, groups, places, features, none, concepts, shown or ["id"]) }}, ruled AS (
    SELECT {{ (shown or ["id"]) | join(", ") }}
{% for cut in cuts %}
    , {{ first_rule(rules, features, settings.missing == "match", cut) }} AS rule_{{ cut }}
{% endfor %}
    FROM cases
), bounds AS (
    SELECT *
{% for name, region, end, order in (("at_least", 0, 0, cuts | reverse), ("at_most", 2, cuts | length, cuts)) %}
    {% set numbers = [-1] %}
    {% for rule in rules %}{{ (numbers.append(loop.index) or "") if rule.region == region }}{% endfor %}
    , CASE{% for cut in order %} WHEN rule_{{ cut }} IN ({{ numbers | join(", ") }}) THEN {{ cut - region // 2 }}{% endfor %} ELSE {{ end }} END AS {{ name }}
{% endfor %}
    FROM ruled
)
SELECT {% for name, column in zip(leading, shown) %}{{ column }} AS {{ name | name }}, {% endfor %}{{ label("least(at_least, at_most)", concepts) }} AS at_least, {{ label("greatest(at_least, at_most)", concepts) }} AS at_most
    {%- for cut in cuts %}, rule_{{ cut }}{% endfor %}

FROM bounds
) AS lines

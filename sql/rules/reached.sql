{# Reads a feature table. Yields the rows of each class that reach each rule. #}
{% from "macros/words.sql" import total %}
{% from "rules/first_rule.sql" import first_rule %}
SELECT rule_no, class, {{ total("weight") }}
FROM (SELECT class, weight, {{ first_rule(rules, features, wild) }} AS rule_no FROM {{ rows }}) AS ruled
GROUP BY rule_no, class

{# Reads a feature table. Yields each row with the class and region of the first rule that it meets. #}
{% from "export/conditions.sql" import first_rule %}
SELECT actual, truth, verdicts.class, coalesce(region, 'boundary') AS region
FROM (
    SELECT actual, truth, {{ first_rule(rules, features, wild) }} AS rule_no
    FROM {{ rows }} AS features
    JOIN (SELECT row_no{% for name, value in leading.items() %}, {{ value }} AS {{ name }}{% endfor %} FROM {{ cells }} AS cells) AS cells USING (row_no)
) AS cases
LEFT JOIN (
    VALUES (0, 0, 'boundary'){% for rule in rules %}, ({{ loop.index }}, {{ rule.concept }}, '{{ rule.region }}'){% endfor %}

) AS verdicts(rule_no, class, region) USING (rule_no)

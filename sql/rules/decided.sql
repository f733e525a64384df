{# Reads a feature table. Yields each row with the class and region of the first rule that it meets. #}
{% from "definitions/region.sql" import class_shown, region_shown %}
{% from "rules/first_rule.sql" import decided %}
WITH cases AS (
    SELECT * FROM {{ rows }} AS features
    JOIN (SELECT row_no{% for name, value in leading.items() %}, {{ value }} AS {{ name }}{% endfor %} FROM {{ cells }} AS cells) AS cells USING (row_no)
)
SELECT {{ leading | join(", ") }}, {{ class_shown("label", "verdict", concepts) }}, {{ region_shown("verdict", concepts) }} FROM {{ decided("cases", leading, rules, features, concepts, wild) }}

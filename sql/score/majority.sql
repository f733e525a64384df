{# Reads counts. Yields for each subset the rows that have the commonest class of their granule or, `of_cases`,
   the cases marked with how many of their rows do. On a tie the first class is the commonest. #}
{% from "definitions/region.sql" import rank %}
{% from "macros/words.sql" import total %}
{% set own = rank("n", "class", region_rule.classes) %}
{% if of_cases %}
SELECT {{ words | join(", ") }}, class, weight, CASE WHEN {{ own }} = top THEN weight ELSE 0 END AS in_majority FROM {{ counts }} WHERE weight > 0
{% else %}
SELECT subset, {{ total("weight") }}
FROM (SELECT subset, max_by(weight, {{ own }}) AS weight FROM {{ counts }} AS counts GROUP BY subset, {{ key | join(", ") }}) AS commonest
GROUP BY subset
{% endif %}

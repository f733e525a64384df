{# Reads counts. Yields the rows that are positive and boundary for each concept. All others are negative. #}
{% from "definitions/region.sql" import region %}
{% from "macros/words.sql" import total %}
SELECT class, region, {{ total("profile_rows") }}
FROM (SELECT *, {{ region("n", "total", region_rule.thresholds) }} AS region FROM {{ counts }} AS counts) AS judged
WHERE region < 2
GROUP BY class, region

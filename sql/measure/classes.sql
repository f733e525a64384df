{# Reads shares. Yields the rows that are positive and boundary for each concept. All others are negative. #}
{% from "macros/region.sql" import region %}
{% from "macros/words.sql" import total %}
SELECT class, region, {{ total("profile_rows") }}
FROM (SELECT *, {{ region("n", "total", judge.thresholds) }} AS region FROM {{ shares }} AS shares) AS judged
WHERE region < 2
GROUP BY class, region

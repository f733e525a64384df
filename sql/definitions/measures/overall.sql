{# Reads verdicts. Yields the rows of each region and best concept, and how many of them are their only evidence. #}
{% from "macros/words.sql" import total %}
SELECT region, class, {{ total("profile_rows") }}, {{ total("CASE WHEN total = 1 THEN profile_rows END") }}
FROM {{ verdicts }} AS verdicts
GROUP BY region, class

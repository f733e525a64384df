{# Reads counts taken both ways. Yields for each subset the rows that contradict no other. #}
{% from "macros/words.sql" import total %}
SELECT subset, {{ total("weight") }}
FROM (
    SELECT subset, sum(weight) AS weight FROM {{ counts.rel }} AS counts
    GROUP BY subset, {{ counts.key | join(", ") }}
    HAVING min(CASE WHEN members > 0 THEN class END) = max(CASE WHEN n > 0 THEN class END)
) AS consistent
GROUP BY subset

{# Reads counts taken both ways. Yields for each subset the rows that lie in the lower approximation of all their unions. #}
{% from "macros/words.sql" import total %}
{% from "unions/bounds.sql" import bounds %}
SELECT subset, {{ total("weight") }}
{% if allowed[0] | max or allowed[1] | max %}
FROM {{ bounds(counts, allowed) }}
WHERE at_least = at_most
{% else %}
{# If no row is allowed, that needs no sort. #}
FROM (
    SELECT subset, sum(weight) AS weight FROM {{ counts.rel }} AS counts
    GROUP BY subset, {{ counts.key | join(", ") }}
    HAVING min(CASE WHEN members > 0 THEN class END) = max(CASE WHEN n > 0 THEN class END)
) AS consistent
{% endif %}
GROUP BY subset

{# Reads counts. Yields for each subset its positive rows, and how many of them all attributes make positive too. #}
{% from "definitions/region.sql" import positive %}
{% from "macros/words.sql" import total %}
SELECT subset, {{ total("weight") }}, {{ total("was_positive") }}
FROM (
    SELECT subset, {{ total("weight") }} AS weight, {{ total("was_positive") }} AS was_positive
    FROM {{ counts.rel }} AS counts
    GROUP BY subset, {{ counts.key | join(", ") }}
    HAVING {{ positive(total("CASE WHEN class = 0 THEN n END") if region_rule.targeted else "max(n)", total("n"), region_rule.thresholds) }}
) AS positives
GROUP BY subset

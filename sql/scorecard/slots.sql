{# Reads values. Yields the least and greatest of one in each of some narrow ranges. #}
{% from "macros/slots.sql" import slot %}
SELECT CAST(min(value) AS {{ d.text }}), CAST(max(value) AS {{ d.text }})
FROM (
    SELECT value, {{ slot(ranges, "n") }} AS slot
    FROM (SELECT {{ value }} AS value, CAST(sum(weight) AS BIGINT) AS n FROM {{ rows }} WHERE {{ value }} IS NOT NULL GROUP BY 1) AS counts
) AS slots
GROUP BY slot
ORDER BY slot

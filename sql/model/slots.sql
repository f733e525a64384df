{# Reads one measured column. Yields its rows by class in up to 48 slots, each with its least value: the places where it may be cut. #}
{% from "macros/slots.sql" import slot %}
WITH counts AS {{ d.once() }}(
    SELECT {{ value }} AS value, {{ class }} AS class, CAST(sum({{ weight }}) AS BIGINT) AS n FROM {{ cells }} AS cells WHERE {{ included }} GROUP BY 1, 2
), slots AS (
    SELECT value, {{ slot(24, "sum(n)") }} AS slot
    FROM counts WHERE value IS NOT NULL GROUP BY value
)
SELECT CAST(min(min(value)) OVER (PARTITION BY slot) AS {{ d.text }}), class, CAST(sum(n) AS BIGINT)
FROM counts JOIN slots USING (value)
GROUP BY slot, class
ORDER BY slot, class

{# Reads one measured column. Yields its rows by class in up to 48 slots, each with its least value: the places where it may be cut.
   Slots follow both the rows and the distinct values, so that a long thin tail can be cut too. #}
WITH counts AS {{ d.once() }}(
    SELECT {{ value }} AS value, {{ class }} AS class, CAST(sum({{ weight }}) AS BIGINT) AS n FROM {{ cells }} AS cells WHERE {{ included }} GROUP BY 1, 2
), slots AS (
    SELECT value,
        {{ d.div("24 * (sum(sum(n)) OVER (ORDER BY value) - sum(n))", "sum(sum(n)) OVER ()") }}
        + {{ d.div("24 * (row_number() OVER (ORDER BY value) - 1)", "count(*) OVER ()") }} AS slot
    FROM counts WHERE value IS NOT NULL GROUP BY value
)
SELECT CAST(min(min(value)) OVER (PARTITION BY slot) AS {{ d.text }}), class, CAST(sum(n) AS BIGINT)
FROM counts JOIN slots USING (value)
GROUP BY slot, class
ORDER BY slot, class

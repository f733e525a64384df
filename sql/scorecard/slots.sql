{# Reads values. Yields the least and greatest of one in each of some narrow ranges.
   They follow both the rows and the distinct values, so that a long thin tail is cut too. #}
SELECT CAST(min(value) AS {{ d.text }}), CAST(max(value) AS {{ d.text }})
FROM (
    SELECT value,
        {{ d.div("%d * (sum(n) OVER (ORDER BY value) - n)" % ranges, "sum(n) OVER ()") }}
        + {{ d.div("%d * (row_number() OVER (ORDER BY value) - 1)" % ranges, "count(*) OVER ()") }} AS slot
    FROM (SELECT {{ value }} AS value, CAST(sum(weight) AS BIGINT) AS n FROM {{ rows }} WHERE {{ value }} IS NOT NULL GROUP BY 1) AS counts
) AS slots
GROUP BY slot
ORDER BY slot

{# Reads a histogram. Yields the values that get a bin of their own, then the least value of each shared bin.
   From the most frequent down, a value gets its own bin if it holds a bin's share of the rows still left.
   Each other value goes to the shared bin in which the middle one of its rows falls. #}
{% from "encode/running.sql" import running %}
WITH frequent AS (
    SELECT value, n,
        row_number() OVER (ORDER BY n DESC, value) AS place,
        sum(n) OVER (ORDER BY n DESC, value) - n AS taken
    FROM (SELECT * FROM {{ histogram }} ORDER BY n DESC, value LIMIT {{ bins - 1 }}) AS top
), own AS (
    SELECT value, n FROM frequent
    WHERE n * ({{ bins }} - place + 1) >= (SELECT sum(n) FROM {{ histogram }}) - taken
), shares AS (
    SELECT {{ bins }} - count(*) AS bins,
        CAST((SELECT sum(n) FROM {{ histogram }}) - coalesce(sum(n), 0) AS BIGINT) AS total
    FROM own
), rest AS (
    SELECT value, 2 * so_far - n AS middle
    FROM {{ running("(SELECT * FROM %s AS histogram ANTI JOIN own USING (value))" % histogram, "n", in_parts) }}
)
SELECT own, CAST(value AS {{ d.text }}) AS shown FROM (
    SELECT true AS own, value FROM own
    UNION ALL
    SELECT false, min(value) FROM rest CROSS JOIN shares GROUP BY {{ d.div("middle * bins", "2 * total") }}
) AS starts
ORDER BY value

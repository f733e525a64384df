{# Reads coded rows. Yields the distinct ones, numbered, with their weights. #}
SELECT {{ d.row_id() }} AS id, *
FROM (SELECT {{ words | join(", ") }}, class, CAST(sum(weight) AS BIGINT) AS weight FROM {{ rows }} GROUP BY ALL) AS cases

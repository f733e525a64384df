{# Reads the rows that no rule covers yet. Yields a few, spread over them, to grow rules from. #}
SELECT CAST(row_number() OVER (ORDER BY {{ words | join(", ") }}, class) - 1 AS INT) AS seed, *
FROM (
    SELECT * FROM {{ uncovered }} WHERE region = {{ region }}
    ORDER BY md5(concat_ws(' ', {{ words | join(", ") }}, class, {{ round }}))
    LIMIT {{ most }}
) AS chosen

{# Reads a model's evidence. Yields it with two classes: 0 from the `cut` up, and 1 below it. #}
SELECT * EXCLUDE (row_no) REPLACE (CAST(class < {{ cut }} AS INT) AS class) FROM {{ evidence }} ORDER BY row_no DESC

{# Reads a model's evidence. Yields it as its file has it. #}
SELECT * EXCLUDE (row_no) FROM {{ evidence }} ORDER BY row_no DESC

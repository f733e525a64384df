{# Reads a text file's cells. Yields the last row's, to see whether it holds totals. #}
SELECT {{ fields | join(", ", "sql") }} FROM {{ cells }} WHERE row_no = {{ cells.rows }}

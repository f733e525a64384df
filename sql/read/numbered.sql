{# Reads a table stored in input order. Yields it with row_no, counted from 1. #}
SELECT rowid + 1 AS row_no, * FROM {{ stored }}

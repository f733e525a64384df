{# Reads cells and places. Yields the cells that have a place. #}
SELECT * FROM {{ cells }} AS cells SEMI JOIN {{ places }} AS chosen USING (row_no) ORDER BY row_no

{# Reads cells and places. Yields the cells whose places meet a condition. #}
SELECT * FROM {{ cells }} AS cells SEMI JOIN (SELECT row_no FROM {{ places }} WHERE {{ condition }}) AS chosen USING (row_no)

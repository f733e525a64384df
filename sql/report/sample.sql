{# Reads cells and places. Yields the cells that have a range of places. #}
SELECT * FROM {{ cells }} AS cells
SEMI JOIN (SELECT row_no FROM {{ places }} WHERE place > {{ after }} AND place <= {{ last }}) AS chosen USING (row_no)
ORDER BY row_no

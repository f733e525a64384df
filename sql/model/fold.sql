{# Reads cells and their folds. Yields the cells of one fold, or of all the others. #}
SELECT * FROM {{ cells }} AS cells SEMI JOIN (SELECT row_no FROM {{ folds }} WHERE fold {{ "=" if held_out else "<>" }} {{ fold }}) AS chosen USING (row_no)

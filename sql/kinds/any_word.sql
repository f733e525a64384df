{# Reads one column's distinct cells. Yields a row if `wrong` holds for any of them. #}
SELECT 1 FROM (SELECT cell AS {{ cell }} FROM {{ words }} WHERE col = {{ place }}) AS words WHERE {{ wrong }} LIMIT 1

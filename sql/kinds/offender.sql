{# Reads cells. Yields the first row for which `wrong` holds, and what it shows there. #}
SELECT row_no, CAST({{ shown }} AS {{ d.text }}) FROM {{ cells }} WHERE {{ wrong }} ORDER BY row_no LIMIT 1

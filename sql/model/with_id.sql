{# Reads cells. Yields the first that have an id. #}
SELECT * FROM {{ cells }} AS cells WHERE CAST({{ id }} AS {{ d.text }}) = {{ wanted | literal }} ORDER BY row_no LIMIT {{ most }}

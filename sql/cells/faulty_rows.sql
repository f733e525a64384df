{# Reads cells. Yields, for each condition, the first row that meets it. #}
SELECT {% for wrong in faults %}min(CASE WHEN {{ wrong }} THEN row_no END){{ ", " if not loop.last }}{% endfor %} FROM {{ cells }} AS cells

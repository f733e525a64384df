{# Reads cells. Yields some columns of every row, in input order. #}
SELECT {% for name, value in shown.items() %}{{ value }} AS {{ name | name }}{{ ", " if not loop.last }}{% endfor %}

FROM {{ cells }} AS cells
ORDER BY cells.row_no

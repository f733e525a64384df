{# Reads cells. Yields every input row with only some of its columns. #}
SELECT
{% for name, value in shown.items() %}
    {{ value }} AS {{ name | name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ cells }} AS cells
ORDER BY cells.row_no

{# Reads cells. Yields some of one row's, as text. #}
SELECT concat_ws(', '{% for cell in shown %}, trim(CAST({{ cell }} AS {{ d.text }})){% endfor %}) FROM {{ cells }} AS cells WHERE row_no = {{ row }}

{# Reads cells and places. Yields the rows whose places meet a condition, with the values f0_0, f1_0, … and perhaps those places. #}
{% from "split/sides.sql" import PLACES %}
SELECT row_no{{ ", " ~ PLACES if placed }}
{% for name, (type, value) in values.items() %}
    , CAST({{ value }} AS {{ d.type(type) }}) AS {{ name }}
{% endfor %}
FROM {{ cells }} AS cells JOIN (SELECT * FROM {{ places }} WHERE {{ condition }}) AS places USING (row_no)

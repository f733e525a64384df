{# Reads groups of columns' distinct cells. Yields them cleaned (words), with their rows and their shape. #}
{% from "cells/text.sql" import clean %}
SELECT *, CASE
    WHEN word IN ({{ missing | map("literal") | join(", ") }}) THEN 'missing'
    WHEN NOT {{ d.regexp_match("word", "(?is)" ~ patterns.telling) }} THEN 'label'
{% for shape, pattern in shapes.items() %}
    WHEN {{ d.regexp_match("word", "(?i)" ~ pattern) }} THEN '{{ shape }}'
{% endfor %}
    ELSE 'label' END AS shape
FROM (
    SELECT col, n, cell, {{ clean("cell") }} AS word
    FROM ({% for group in groups %}SELECT * FROM {{ group }} AS cells{{ "\nUNION ALL " if not loop.last }}{% endfor %}) AS distinct_cells
    WHERE cell IS NOT NULL
) AS cleaned

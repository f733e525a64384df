{# Reads text columns. Yields each one's distinct cells (words), cleaned, with their rows and their shape. #}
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
    FROM (
    {% for field in fields %}
        SELECT {{ loop.index0 }} AS col, {{ field.sql }} AS cell, count(*) AS n FROM {{ cells }} GROUP BY 2
        {{ "UNION ALL" if not loop.last }}
    {% endfor %}
    ) AS distinct_cells
    WHERE cell IS NOT NULL
) AS cleaned

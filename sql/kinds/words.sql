{# Reads text columns. Yields each one's distinct cells (words), cleaned, with their rows and their shape. #}
{% from "macros/text.sql" import clean %}
SELECT *, CASE
{% if marks %}
    WHEN word IN ({{ marks | map("literal") | join(", ") }}) THEN 'missing'
{% endif %}
    WHEN NOT {{ d.fits("word", telling) }} THEN 'label'
{% for shape, pattern in patterns.items() %}
    WHEN {{ d.fits("word", pattern) }} THEN '{{ shape }}'
{% endfor %}
    ELSE 'label' END AS shape
FROM (
    SELECT col, n, cell, {{ clean("cell") }} AS word
    FROM (
    {% for cell in columns %}
        SELECT {{ loop.index0 }} AS col, {{ cell }} AS cell, count(*) AS n FROM {{ cells }} GROUP BY 2
        {{ "UNION ALL" if not loop.last }}
    {% endfor %}
    ) AS distinct_cells
    WHERE cell IS NOT NULL
) AS cleaned

{# Reads lines. Yields the first few, perhaps only of some regions. #}
SELECT * FROM {{ lines }} AS lines
{% if regions %}
WHERE region IN ({{ regions | map("literal") | join(", ") }})
{% endif %}
LIMIT {{ most }}

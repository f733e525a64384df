{# Reads cells. Yields a few of a value's commonest labels or, if it has an order, its least and greatest. #}
{% if ordered %}
SELECT CAST(min({{ value }}) AS {{ d.text }}), CAST(max({{ value }}) AS {{ d.text }}) FROM {{ cells }} AS cells
{% else %}
SELECT CAST(label AS {{ d.text }}) AS shown FROM (SELECT {{ value }} AS label FROM {{ cells }} AS cells) AS labels
WHERE label IS NOT NULL GROUP BY label ORDER BY count(*) DESC, label LIMIT {{ most }}
{% endif %}

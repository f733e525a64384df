{# Reads seeds and the feature table. Yields each seed's concept and values as text; a set's are a list. #}
SELECT seed, concept
{% for name, type in types.items() %}
    , {{ name if type.endswith("]") else "CAST(%s AS VARCHAR)" % name }}
{% endfor %}
FROM {{ features }} AS features JOIN {{ seeds }} AS seeds USING (row_no)
ORDER BY seed

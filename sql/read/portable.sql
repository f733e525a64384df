{# Reads cells. Yields the values in use under short names, in types that Spark has too. #}
SELECT row_no
{% for value, name in names.items() %}
    , {{ "CAST(%s AS %s)" % (value, types[name]) if types.get(name) else value }} AS {{ name }}
{% endfor %}
FROM {{ cells }} AS cells

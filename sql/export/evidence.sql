{# Reads a model's evidence. Yields it as text, to be written out as literals; a set is a list. #}
SELECT class, weight{% for name, type in types.items() %}, {{ name if type.endswith("]") else "CAST(%s AS VARCHAR)" % name }}{% endfor %}

FROM {{ features }}
ORDER BY row_no DESC

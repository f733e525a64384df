{# Reads rows. Yields them in these types. #}
SELECT {% for name, type in types.items() %}CAST({{ name | name }} AS {{ type }}) AS {{ name | name }}{{ ", " if not loop.last }}{% endfor %}

FROM {{ rows }} AS sent

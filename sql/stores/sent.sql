{# Reads a result whose columns have their `own` types. Yields it in the `types` that a database takes.
   As text, a set is {a, b} and a pair [1, 2] or <0.1, 0.8>, which read back as what they were. #}
SELECT
{% for name, own_type in own.items() %}
    {% set cell, type = "result." ~ name | name, types.get(name) %}
    {% if type == "VARCHAR" and own_type.id == "struct" and own_type.children | length == 2 %}
        {% set first, second = own_type.children | map("first") %}
        {% set brackets = "<>" if first | lower in membership_names else "[]" %}
    '{{ brackets[0] }}' || {{ cell }}.{{ first | name }} || ', ' || {{ cell }}.{{ second | name }} || '{{ brackets[1] }}'
    {%- elif type == "VARCHAR" and own_type.id == "list" %}
    '{' || array_to_string({{ cell }}, ', ') || '}'
    {%- elif type == "DOUBLE" and own_type.id != "double" %}
    CAST(CAST({{ cell }} AS VARCHAR) AS DOUBLE)
    {%- else %}
    {{ "CAST(%s AS %s)" % (cell, type) if type else cell }}
    {%- endif %} AS {{ name | name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ rows }} AS result

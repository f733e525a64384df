{# Reads cells. Yields rows as a model sees them: a class, a weight, and the values f0_0, f1_0, … of its features. #}
SELECT row_no{% if class %}, CAST({{ class }} AS INT) AS class, CAST({{ weight }} AS BIGINT) AS weight{% endif %}

{% for name, type, value in values %}
    , CAST({{ value }} AS {{ d.type(type) }}) AS {{ name }}
{% endfor %}
FROM {{ cells }} AS cells
WHERE {{ included }}

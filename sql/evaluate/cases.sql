{# Reads judged lines. Yields how many cases have so many rows with each of the `outcomes`. A row with no key is a case. #}
SELECT {% for _ in outcomes %}n{{ loop.index0 }}, {% endfor %}count(*)
FROM (
    SELECT {% for region, inside in outcomes %}{{ "count" if keyed else "coalesce" }}(CASE WHEN region = '{{ region }}' AND {{ "NOT" if not inside }} inside THEN 1 END{{ ", 0" if not keyed }}) AS n{{ loop.index0 }}{{ ", " if not loop.last }}{% endfor %}

    FROM {{ lines }}
{% if keyed %}
    GROUP BY case_key, CASE WHEN case_key IS NULL THEN line END
{% endif %}
) AS cases
GROUP BY {% for _ in outcomes %}n{{ loop.index0 }}{{ ", " if not loop.last }}{% endfor %}

{# Reads a feature table. Yields what a model keeps of it: the distinct rows of some features, with their weights. #}
SELECT class, CAST(sum(weight) AS BIGINT) AS weight{% for old, new in names.items() %}, {{ old }} AS {{ new }}{% endfor %}

FROM {{ features }}
GROUP BY ALL
ORDER BY ALL

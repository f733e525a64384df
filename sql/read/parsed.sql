{# Reads cells. Yields them beside some of their values, as parsed0, parsed1, …, each distinct cell being parsed once. #}
SELECT cells.*{% for value in values %}, parsed{{ loop.index0 }}{% endfor %}

FROM {{ cells }} AS cells
{% for value in values %}
LEFT JOIN (
    SELECT {{ value.parsed_from }} AS cell, {{ value.sql }} AS parsed{{ loop.index0 }}
    FROM (SELECT DISTINCT {{ value.parsed_from }} FROM {{ cells }} AS cells) AS words
) AS words{{ loop.index0 }} ON words{{ loop.index0 }}.cell = cells.{{ value.parsed_from }}
{% endfor %}

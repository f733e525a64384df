{# Reads cells. Yields them beside some of their values, as parsed0, parsed1, … #}
SELECT *
{% for value in values %}
    , {{ value.sql }} AS parsed{{ loop.index0 }}
{% endfor %}
FROM {{ cells }} AS cells

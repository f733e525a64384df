{# Reads cells. Yields them beside some of their values, each distinct text being parsed once.
   `<name>_unread` says that the cell holds something which could not be read. #}
{% import "cells/value.sql" as read %}
SELECT cells.*{% for name in slow %}, {{ name }}, {{ name }}_word IS NOT NULL AND {{ name }} IS NULL AS {{ name }}_unread{% endfor %}

FROM {{ cells }} AS cells
{% for name, (spec, text) in slow.items() %}
LEFT JOIN (
    SELECT cell AS {{ name }}_cell, word AS {{ name }}_word, CASE WHEN word IS NOT NULL THEN {{ read.parsed(spec, "word") }} END AS {{ name }}
    FROM (SELECT cell, {{ read.word(spec, "cell") }} AS word FROM (SELECT DISTINCT {{ text }} AS cell FROM {{ cells }} AS cells) AS texts) AS words
) AS {{ name }}_words ON {{ name }}_cell = {{ text }}
{% endfor %}

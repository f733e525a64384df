{# Reads cells that are all written by one spec. Yields each distinct text with its word and what that is parsed as. #}
{% import "cells/value.sql" as read %}
SELECT cell, word, CASE WHEN word IS NOT NULL THEN {{ read.parsed(spec, "word") }} END AS parsed
FROM (
    SELECT cell, {{ read.word(spec, "cell") }} AS word
    FROM (
        SELECT DISTINCT cell
        FROM ({% for text in texts %}SELECT {{ text }} AS cell FROM {{ cells }} AS cells{{ "\n    UNION ALL " if not loop.last }}{% endfor %}) AS every
    ) AS texts
) AS words

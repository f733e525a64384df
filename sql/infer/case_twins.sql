{# Reads words. Yields, for each column that has any, two labels that are probably one. #}
{% from "cells/text.sql" import likeness %}
SELECT col, min(first), min_by(second, first)
FROM (
    SELECT col, min(word) AS first, max(word) AS second
    FROM {{ words }}
    WHERE col IN ({{ columns | join(", ") }}) AND shape <> 'missing'
    GROUP BY col, {{ likeness("word") }}
    HAVING min(word) <> max(word)
) AS twins
GROUP BY col

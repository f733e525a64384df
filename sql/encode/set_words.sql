{# Reads a set column. Yields each row's set as words with one bit for each element. #}
SELECT row_no AS value
{% for word in range(words) %}
    , bit_or(CASE WHEN word = {{ word }} THEN flag ELSE 0 END) AS w{{ word }}
{% endfor %}
FROM (SELECT row_no, {{ d.unnest(value) }} AS element FROM {{ cells }}) AS members
JOIN (
    SELECT element, {{ d.div("place", bits) }} AS word, {{ d.shl(1, "place %% %d" % bits) }} AS flag
    FROM (VALUES {% for element in elements %}({{ element | literal }}, {{ loop.index0 }}){{ ", " if not loop.last }}{% endfor %}) AS known(element, place)
) AS known USING (element)
GROUP BY row_no

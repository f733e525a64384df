{# Reads cells, coded rows, suspects and ranges. Yields the rows with the most contradictions, with their cones' rows of each class. #}
SELECT row_no, CAST(id AS {{ d.text }}), own_class, own_weight, contradictions, ranges.class, members, n
FROM (
    SELECT row_no, {{ words | join(", ") }}, class AS own_class, coded.weight AS own_weight, contradictions
    FROM {{ rows }} AS coded JOIN (SELECT * FROM {{ suspects }} WHERE rows_so_far - weight < {{ most }}) AS suspects USING ({{ words | join(", ") }}, class)
    ORDER BY contradictions DESC, row_no
    LIMIT {{ most }}
) AS worst
JOIN {{ ranges }} AS ranges USING ({{ words | join(", ") }})
JOIN (SELECT row_no, {{ id }} AS id FROM {{ cells }} AS cells) AS cells USING (row_no)

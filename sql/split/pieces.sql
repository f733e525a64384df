{# Reads cells. Yields each line in at most so many pieces, which share its weight as evenly as they can. #}
SELECT (row_no - 1) * {{ most }} + piece + 1 AS row_no, {{ d.all_but(["row_no", "piece", "line_weight"]) }},
    {{ d.div("line_weight + piece", "least(line_weight, %d)" % most) }} AS piece_weight
FROM (
    SELECT *, {{ d.unnest(d.below("least(line_weight, %d)" % most)) }} AS piece
    FROM (SELECT *, {{ weight }} AS line_weight FROM {{ cells }} AS cells WHERE {{ weight }} > 0) AS lines
) AS pieces

{# Reads edges. Yields, for each cell of 63 codes in each block, which of them are edges and how many edges come before the cell.
   A bit count then tells how many edges a probe's code has passed, and so which bitmap is its own. #}
SELECT k, marks, CAST(sum(bit_count(marks)) OVER (ORDER BY k ROWS UNBOUNDED PRECEDING) - bit_count(marks) AS INT) AS earlier
FROM (
    SELECT k, bit_or(mark) AS marks
    FROM (
        SELECT {{ d.div("edge", ranges.CELL) }} AS k, {{ d.shl(1, "edge %% %d" % ranges.CELL) }} AS mark FROM {{ edges }}
        UNION ALL
        SELECT CAST(id AS INT), 0 FROM range({{ blocks.rows * circuit.stride }}) AS cells(id)
    ) AS marked
    GROUP BY k
) AS cells

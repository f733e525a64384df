{# Reads the bit positions of a slice of blocks. Yields, for each test on a digit, each block and each value v
   that a probe may have, the bitmap of the block's rows whose value u passes the test. #}
{% from "macros/words.sql" import inline %}
{% set words = range(layout.words) %}
WITH own AS (
    SELECT block, digit, u{% for w in words %}, bit_or(CASE WHEN word = {{ w }} THEN flags ELSE 0 END) AS w{{ w }}{% endfor %}

    FROM (
        SELECT {{ d.broadcast(["blocks"]) }} block, word, flag AS flags, {{ d.unpivot(["digit", "u"], circuit.digit_columns) }}
        FROM {{ bit_positions }} JOIN {{ blocks }} AS blocks USING (block_name)
    ) AS digits
    GROUP BY block, digit, u
), asked AS (
    SELECT leaf, digit, test, radix, CAST(v AS INT) AS v
    FROM range({{ circuit.radix }}) AS probe_values(v)
    CROSS JOIN {{ inline(circuit.leaf_rows, "tests(leaf, digit, test, radix)") }}
    WHERE v < radix
), passing AS (
    SELECT leaf, digit, radix, CAST(u AS TINYINT) AS u, v
    FROM asked CROSS JOIN range({{ circuit.radix }}) AS evidence_values(u)
    WHERE CASE test
        WHEN 0 THEN u = v
        WHEN 1 THEN u = v OR u = 0 OR v = 0
        WHEN 2 THEN u >= v
        WHEN 3 THEN u > v
        ELSE (u & v) = v END
)
SELECT leaf, CAST(block * radix + v AS INT) AS k{% for w in words %}, coalesce(bit_or(w{{ w }}), 0) AS w{{ w }}{% endfor %}

FROM (
    SELECT {{ d.broadcast(["passing"]) }} leaf, block, radix, v{% for w in words %}, w{{ w }}{% endfor %} FROM own JOIN passing USING (digit, u)
    UNION ALL
    SELECT leaf, block, radix, v{{ ", 0" * layout.words }} FROM asked CROSS JOIN {{ blocks }} AS blocks
) AS bitmaps
GROUP BY 1, 2

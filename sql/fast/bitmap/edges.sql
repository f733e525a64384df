{# Reads the bit positions of a slice of blocks. A row matches the probes whose code lies in a range, so its bit
   turns on at one edge and off at the other. Yields those edges for one code, in order, a block after a block.
   The first turns nothing on, so that every probe comes after some edge. #}
{% set codes_in_block = circuit.stride * ranges.CELL %}
WITH own AS (SELECT * FROM {{ bit_positions }} JOIN {{ blocks }} AS blocks USING (block_name))
SELECT 0 AS edge, 0 AS word, 0 AS flag
{% for name in ranges.own_edges %}
UNION ALL SELECT CAST(block * {{ codes_in_block }} + {{ name }} AS INT), word, flag FROM own
{% endfor %}
{% for code in ranges.shared_edges %}
UNION ALL SELECT CAST(block * {{ codes_in_block }} + {{ code }} AS INT), word, bit_or(flag) FROM own GROUP BY block, word
{% endfor %}
ORDER BY edge

{# Reads summarised evidence. Yields each row's block, and its word and bit there.
   A block holds near neighbours of one class. A bit cannot carry a weight, so a row of weight 5
   sits in a block whose bits count 1 and in one whose bits count 4. Where a class is too large for one sort, it is cut into `shards`. #}
{% set shard = "pmod(hash(x), %d)" % shards if shards > 1 else 0 %}
SELECT class, unit,
    ((CAST(class AS BIGINT) * 32 + power) * {{ shards }} + {{ shard }}) * 4294967296 + {{ d.div("place", layout.rows) }} AS block_name,
    CAST({{ d.div("place %% %d" % layout.rows, layout.lanes) }} AS INT) AS word,
    {{ d.shl(1, "place %% %d * %d" % (layout.lanes, layout.lane_bits), "HUGEINT" if layout.word_bits > 63 else "BIGINT") }} AS flag
{% for word in zone_map.words %}
    , zone{{ loop.index0 }}
{% endfor %}
{% for digit in circuit.digits %}
    , CAST({{ digit.evidence }} AS TINYINT) AS digit{{ digit.number }}
{% endfor %}
{% for ranges in circuit.ranges %}{% for name, code in ranges.own_edges.items() %}
    , {{ code }} AS {{ name }}
{% endfor %}{% endfor %}
FROM (
    SELECT *, row_number() OVER (PARTITION BY CAST(class * 32 + power AS SMALLINT){{ ", " ~ shard if shards > 1 }} ORDER BY {{ zone_map.order }}) - 1 AS place
    FROM {{ evidence }} AS evidence
    CROSS JOIN (SELECT id AS power, {{ d.shl(1, "id") }} AS unit FROM range({{ powers }}) AS powers(id)) AS units
    WHERE (weight & unit) <> 0
) AS placed

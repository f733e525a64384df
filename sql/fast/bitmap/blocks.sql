{# Reads bit positions. Yields the blocks, numbered from 0, each with its zone map: the summary bits that none of their rows offer. #}
SELECT CAST(row_number() OVER (ORDER BY block_name) - 1 AS INT) AS number, block_name, class, CAST(unit AS BIGINT) AS unit
{% for word in zone_map.words %}
    , ~bit_or(zone{{ loop.index0 }}) AS lacks{{ loop.index0 }}
{% endfor %}
FROM {{ bit_positions }}
GROUP BY block_name, class, unit

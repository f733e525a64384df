{# Reads seats. Yields the blocks, numbered from 0, with the outline bits that none of their rows offer. #}
SELECT CAST(row_number() OVER (ORDER BY block_name) - 1 AS INT) AS number, block_name, class, CAST(unit AS BIGINT) AS unit
{% for word in outline.words %}
    , ~bit_or(outline{{ loop.index0 }}) AS lacks{{ loop.index0 }}
{% endfor %}
FROM {{ seats }}
GROUP BY block_name, class, unit

{# Reads edges, in their stored order. Yields the bitmap of the rows that match from the k-th distinct edge until the next. #}
SELECT CAST(row_number() OVER () AS INT) AS k, {{ d.all_but(["is_last"]) }}
FROM (
    SELECT edge IS DISTINCT FROM lead(edge) OVER () AS is_last
    {% for column in ranges.columns.values() %}{% for w in range(layout.words) %}
        , bit_xor(CASE WHEN word = {{ w }} THEN flag ELSE 0 END) OVER (ROWS UNBOUNDED PRECEDING) AS {{ column.format(w=w) }}
    {% endfor %}{% endfor %}
    FROM {{ edges }}
) AS running
WHERE is_last

{# Reads leaves. Yields a bundle's bitmaps for each block and each combination of its digits (k).
   The key is dense and the table is stored, so that DuckDB finds a row by position instead of by hashing.
   A bundle of one leaf is that leaf, renumbered. #}
{% set lone = bundle.leaves[0] if bundle.leaves | length == 1 and bundle.leaves[0][1].radix == bundle.size %}
{% if lone %}
SELECT CAST({{ d.div("k", bundle.size) }} * {{ circuit.stride }} + k % {{ bundle.size }} AS INT) AS k
{% else %}
SELECT {{ d.broadcast(["blocks"] + bundle.leaf_names) }} CAST(block * {{ circuit.stride }} + id AS INT) AS k
{% endif %}
{% for formula, column in bundle.columns.items() %}{% for w in range(layout.words) %}
    , {{ formula.format(w=w) }} AS {{ column.format(w=w) }}
{% endfor %}{% endfor %}
{% if lone %}
FROM {{ leaves }} AS leaf{{ lone[0] }} WHERE leaf = {{ lone[0] }}
{% else %}
FROM range({{ bundle.size }}) AS ids(id) CROSS JOIN {{ blocks }} AS blocks
    {% for leaf, digit, unit in bundle.leaves %}
JOIN (SELECT * FROM {{ leaves }} WHERE leaf = {{ leaf }}) AS leaf{{ leaf }}
    ON leaf{{ leaf }}.k = CAST(block * {{ digit.radix }} + {{ d.div("id", unit) }} % {{ digit.radix }} AS INT)
    {% endfor %}
{% endif %}

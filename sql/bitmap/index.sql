{# The bitmap index of one slice of blocks, as common table expressions.
   own:     for each block, digit and value, the rows that have that value.
   leaves:  for each block and test on a digit, the rows that pass it against each value a probe may have.
   bundleN: the same for several digits at once, so that a probe needs fewer look-ups. #}
{% from "macros/words.sql" import inline %}
blocks AS {{ d.once() }}(
    SELECT *, {{ d.div("number", slices) }} AS block FROM {{ blocks }} WHERE number % {{ slices }} = {{ slice }}
), own AS (
    SELECT block, digit, u
    {% for w in range(layout.words) %}
        , bit_or(CASE WHEN word = {{ w }} THEN flags ELSE 0 END) AS w{{ w }}
    {% endfor %}
    FROM (
        SELECT block, word, flag AS flags, {{ d.unpivot(["digit", "u"], circuit.digit_columns) }}
        FROM {{ seats }} JOIN blocks USING (block_name)
    ) AS digits
    GROUP BY block, digit, u
), verdicts AS (
    SELECT leaf, digit, CAST(u AS TINYINT) AS u, CAST(v AS INT) AS v, radix, -CAST(CASE test
        WHEN 0 THEN u = v
        WHEN 1 THEN u = v OR u = 0 OR v = 0
        WHEN 2 THEN u >= v
        WHEN 3 THEN u > v
        ELSE (u & v) = v END AS BIGINT) AS passes
    FROM range({{ circuit.radix }}) AS evidence_values(u)
    CROSS JOIN range({{ circuit.radix }}) AS probe_values(v)
    CROSS JOIN {{ inline(circuit.leaf_rows, "tests(leaf, digit, test, radix)") }}
    WHERE greatest(u, v) < radix
), leaves AS {{ d.once() }}(
    SELECT leaf, CAST(block * radix + v AS INT) AS k
    {% for w in range(layout.words) %}
        , bit_or(w{{ w }} & passes) AS w{{ w }}
    {% endfor %}
    FROM own JOIN verdicts USING (digit, u)
    GROUP BY 1, 2
)
{% for bundle in circuit.bundles %}
, bundle{{ bundle.number }} AS (
    SELECT CAST(block * {{ circuit.stride }} + id AS INT) AS k
    {% for formula, column in bundle.columns.items() %}
        {% for w in range(layout.words) %}
        , {{ formula.format(w=w) }} AS {{ column.format(w=w) }}
        {% endfor %}
    {% endfor %}
    FROM (SELECT CAST(id AS INT) AS id FROM range({{ bundle.size }}) AS ids(id)) AS ids CROSS JOIN blocks
    {% for leaf, digit, unit in bundle.leaves %}
    JOIN (SELECT * FROM leaves WHERE leaf = {{ leaf }}) AS leaf{{ leaf }}
        ON leaf{{ leaf }}.k = block * {{ digit.radix }} + {{ d.div("id", unit) }} % {{ digit.radix }}
    {% endfor %}
)
{% endfor %}

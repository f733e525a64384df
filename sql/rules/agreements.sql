{# Reads seeds and all rows. Yields for each seed and class the sets of its conditions that rows meet, as bits of m0, m1, … #}
{% from "fast/agreement_bits.sql" import agreement_words %}
SELECT x.seed, y.class, {{ agreement_words(attributes, bits) }}, CAST(sum(y.weight) AS BIGINT) AS weight
FROM {{ rows }} AS y CROSS JOIN (SELECT * FROM {{ seeds }} WHERE seed % {{ slices }} = {{ slice }}) AS x
GROUP BY ALL

{# Reads uncovered rows, seeds, and rules as (seed, quorum, conditions as bits).
   Yields each row with a bit for every rule that covers it and gives it its goal. #}
{% from "fast/agreement_bits.sql" import agreement_words, enough_agree %}
{% from "macros/words.sql" import inline %}
SELECT row_no, weight, bit_or({{ d.shl(1, "seed") }}) AS rules
FROM (
    SELECT y.row_no, y.weight, x.seed, quorum{% for word in range(words) %}, s{{ word }}{% endfor %}, {{ agreement_words(attributes, bits) }}
    FROM {{ uncovered }} AS y
    JOIN (SELECT * FROM {{ seeds }} JOIN {{ inline(rules, "rules(seed, quorum, s%s)" % range(words) | join(", s")) }} USING (seed)) AS x
        ON x.region = y.region AND x.concept = y.concept
) AS pairs
WHERE {{ enough_agree(words) }}
GROUP BY row_no, weight

{# Reads agreements, and trial rules as (trial, seed, concept, quorum, conditions as bits). Yields for each the rows that it covers,
   those of them in its concept, their best concept with its rows, and their region.
   A sieve for each seed first removes the rows that none of its trials can cover. #}
{% from "definitions/region.sql" import class_of_rank, rank, region %}
{% from "fast/agreement_bits.sql" import enough_agree %}
{% from "macros/words.sql" import inline, total %}
{% set classes = region_rule.classes %}
WITH counts AS (
    SELECT trial, concept, class, {{ total("weight") }} AS n
    FROM (
        SELECT agreements.* FROM {{ agreements }} AS agreements
        JOIN {{ inline(sieves, "sieves(seed, quorum, s%s)" % range(words) | join(", s")) }} USING (seed)
        WHERE {{ enough_agree(words) }}
    ) AS likely
    JOIN {{ inline(trials, "trials(trial, seed, concept, quorum, s%s)" % range(words) | join(", s")) }} USING (seed)
    WHERE {{ enough_agree(words) }}
    GROUP BY trial, concept, class
), covered AS (
    SELECT trial, {{ total("n") }} AS total, {{ total("CASE WHEN class = concept THEN n END") }} AS own,
        {{ 0 if region_rule.targeted else class_of_rank("max(%s)" % rank("n", "class", classes), classes) }} AS best,
        {{ "own" if region_rule.targeted else "max(n)" }} AS support
    FROM counts
    GROUP BY trial
)
SELECT *, {{ region("support", "total", region_rule.thresholds) }} FROM covered

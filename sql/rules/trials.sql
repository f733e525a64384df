{# Reads agreements, and trial rules as (trial, seed, quorum, conditions as bits). Yields the rows of each class that each covers.
   A sieve for each seed, of the same form, first removes the rows that none of its trials can cover. #}
{% from "macros/match.sql" import enough_agree %}
{% from "macros/words.sql" import inline %}
SELECT trial, class, CAST(sum(weight) AS BIGINT)
FROM (
    SELECT agreements.* FROM {{ agreements }} AS agreements
    JOIN {{ inline(sieves, "sieves(seed, quorum, s%s)" % range(words) | join(", s")) }} USING (seed)
    WHERE {{ enough_agree(words) }}
) AS likely
JOIN {{ inline(trials, "trials(trial, seed, quorum, s%s)" % range(words) | join(", s")) }} USING (seed)
WHERE {{ enough_agree(words) }}
GROUP BY trial, class

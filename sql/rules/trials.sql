{# Reads agreements; each seed's `bases` as (seed, its trials' quorum, conditions as bits); and `trials` as (trial, seed, concept, word, flag),
   each of which adds or drops one condition. Yields for each trial the rows that it covers, those of them in its concept,
   their best concept with its rows, and their region. #}
{% from "definitions/region.sql" import class_of_rank, rank, region %}
{% from "fast/agreement_bits.sql" import agreeing %}
{% from "macros/words.sql" import inline, total %}
{% set classes = region_rule.classes %}
{% set by_word = [] %}
{% for word in range(words) %}{{ by_word.append((word, "m%d" % word, "s%d" % word)) or "" }}{% endfor %}

WITH counts AS (
    SELECT trial, concept, class, {{ total("weight") }} AS n
    FROM (
        SELECT seed, class, weight, quorum - ({{ agreeing(words) }}) AS lacking, {{ d.unpivot(["word", "met", "base"], by_word) }}
        FROM {{ agreements }} AS agreements
        JOIN {{ inline(bases, "bases(seed, quorum, s%s)" % range(words) | join(", s")) }} USING (seed)
        WHERE {{ agreeing(words) }} + 1 >= quorum
    ) AS near
    JOIN {{ inline(trials, "trials(trial, seed, concept, word, flag)") }} USING (seed, word)
    WHERE CASE WHEN (met & flag) = 0 THEN 0 WHEN (base & flag) = 0 THEN 1 ELSE -1 END >= lacking
    GROUP BY trial, concept, class
), covered AS (
    SELECT trial, {{ total("n") }} AS total, {{ total("CASE WHEN class = concept THEN n END") }} AS own,
        {{ 0 if region_rule.targeted else class_of_rank("max(%s)" % rank("n", "class", classes), classes) }} AS best,
        {{ "own" if region_rule.targeted else "max(n)" }} AS support
    FROM counts
    GROUP BY trial
)
SELECT *, {{ region("support", "total", region_rule.thresholds) }} FROM covered

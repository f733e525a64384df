{# Reads the leave-one-out tallies of some views. Yields how many rows their pool puts in each region,
   inside and outside the concept judged. #}
{% from "macros/votes.sql" import pooled, vote_region %}
{% from "macros/words.sql" import total %}
WITH {{ pooled(tallies, smoothing, judge.classes, judge.targeted) }}
SELECT {{ vote_region("votes + base", "views", judge.thresholds) }}, by_case.class = cases.class, {{ total("weight") }}
FROM by_case JOIN {{ cases }} AS cases USING (id)
GROUP BY ALL

{# Reads the leave-one-out tallies of some views. Yields how many rows their pool puts in each region,
   inside and outside the concept judged. #}
{% from "definitions/region.sql" import region %}
{% from "macros/words.sql" import total %}
{% from "model/votes.sql" import pooled %}
WITH {{ pooled(tallies, votes, concepts) }}
SELECT {{ region("votes + base", "views", votes) }}, by_case.class = cases.class, {{ total("weight") }}
FROM by_case JOIN {{ cases }} AS cases USING (id)
GROUP BY ALL

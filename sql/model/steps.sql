{# Reads the leave-one-out tallies of a model's views. Yields the rows inside and outside the concept judged, by their step of confidence in it.
   Rows with no evidence have step -1. #}
{% from "macros/words.sql" import total %}
{% from "model/votes.sql" import pooled %}
WITH {{ pooled(tallies, votes, concepts) }}
SELECT CASE WHEN views > 0 THEN least({{ d.div("(votes + base + 2 * views) * %d" % steps, "views * %d" % votes.unit) }}, {{ steps - 1 }}) ELSE -1 END,
    coalesce(by_case.class, 0) = cases.class, {{ total("weight") }}
FROM {{ cases }} AS cases LEFT JOIN by_case USING (id)
GROUP BY ALL

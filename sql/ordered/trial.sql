{# Reads the leave-one-out tallies of some views. Yields the squared error of their pool's confidences, in whole units. #}
{% from "macros/words.sql" import total %}
{% from "ordered/votes.sql" import by_union, stacked %}
{% set views = tallies | length %}
WITH {{ by_union(stacked(tallies), cases, votes, views) }}
SELECT {{ total("weight * CAST(floor(power(CAST(won AS DOUBLE) / %d - CAST(class >= cut AS INT), 2) * 1048576) AS BIGINT)" % (views * votes.unit)) }}
FROM by_union JOIN {{ cases }} AS cases USING (id)

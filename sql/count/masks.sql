{# The plan for searches on small tables. Subsets are data, so one short statement scores any batch.
   Reads agreements, and subsets as (number, quorum, their attributes as bits). Yields (subset, x, class, n). #}
{% from "macros/match.sql" import enough_agree %}
{% from "macros/words.sql" import inline, total %}
SELECT subset, x, class, {{ total("weight") }} AS n
FROM {{ agreements }}
CROSS JOIN {{ inline(subsets, "subsets(subset, quorum, s%s)" % range(words) | join(", s")) }}
WHERE {{ enough_agree(words) }}
GROUP BY subset, x, class

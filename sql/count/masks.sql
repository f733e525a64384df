{# The plan for searches on small tables. Subsets are data, so one short statement scores any batch.
   Reads agreements, and subsets as (number, quorum, their attributes as bits). Yields (subset, x, class, n). #}
{% from "macros/words.sql" import inline, total %}
SELECT subset, x, class, {{ total("weight") }} AS n
FROM {{ agreements }}
CROSS JOIN {{ inline(subsets, "subsets(subset, quorum, s%s)" % range(words) | join(", s")) }}
WHERE {% for word in range(words) %}{{ d.ones("m%d & s%d" % (word, word)) }}{{ " + " if not loop.last }}{% endfor %} >= quorum
GROUP BY subset, x, class

{# The plan for searches on small tables. Subsets are data, so one short statement scores any batch.
   Reads agreements, and subsets as (number, quorum, their attributes as bits). Yields (subset, x, class, n). #}
{% from "macros/words.sql" import inline, total %}
SELECT subset, x, class, {{ total("weight") }} AS n
FROM {{ agreements }}
CROSS JOIN {{ inline(subsets, "subsets(subset, quorum, s%s)" % range(words) | join(", s")) }}
{% if words == 1 %}
WHERE bit_count(m0 & s0) >= CAST(quorum AS TINYINT)
{% else %}
WHERE {% for word in range(words) %}{{ d.ones("m%d & s%d" % (word, word)) }}{{ " + " if not loop.last }}{% endfor %} >= quorum
{% endif %}
GROUP BY subset, x, class

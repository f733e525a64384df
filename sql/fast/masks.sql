{# Equals definitions/granule.sql, for searches on small tables. Subsets are data, so one short statement scores any batch.
   Where most pairs match, it is quicker to take those that do not from each class's `totals`.
   Reads agreements, and subsets as (number, quorum, their attributes as bits). Yields (subset, x, class, n). #}
{% from "fast/agreement_bits.sql" import enough_agree %}
{% from "macros/words.sql" import inline, total %}
{% set batch = inline(subsets, "subsets(subset, quorum, s%s)" % range(words) | join(", s")) %}
SELECT subset, x, class, {{ total("weight") }} AS n
{% if totals %}
FROM (
    SELECT subset, x, class, weight FROM {{ totals }} CROSS JOIN {{ batch }}
    UNION ALL
    SELECT subset, x, class, -weight FROM {{ agreements }} CROSS JOIN {{ batch }} WHERE NOT ({{ enough_agree(words) }})
) AS signed
GROUP BY subset, x, class
HAVING sum(weight) > 0
{% else %}
FROM {{ agreements }} CROSS JOIN {{ batch }}
WHERE {{ enough_agree(words) }}
GROUP BY subset, x, class
{% endif %}

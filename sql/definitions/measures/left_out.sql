{# Reads counts. Decides each row with itself taken out of the counts.
   Yields how many rows of each subset fall in each region, inside and outside the concept that they are judged for. #}
{% from "definitions/region.sql" import rank, region %}
{% from "macros/words.sql" import total %}
{% set granule = "subset, " ~ key | join(", ") %}
{% if region_rule.targeted %}
WITH judged AS (
    SELECT subset, weight, total, class = 0 AS inside, CASE WHEN class = 0 THEN n - 1 ELSE total - n END AS support
    FROM {{ counts }} AS counts
    WHERE weight > 0
)
{% else %}
WITH ranked AS {{ d.once() if not stored }}(
    SELECT *, {{ rank("n", "class", region_rule.classes) }} AS own FROM {{ counts }} AS counts
), runners_up AS (
    SELECT {{ granule }}, max(own) AS second FROM ranked WHERE own < top GROUP BY {{ granule }}
), judged AS (
    SELECT subset, weight, total, reduced > rival AS inside, {{ d.div("greatest(reduced, rival)", region_rule.classes) }} AS support
    FROM (
        SELECT subset, weight, total, own - {{ region_rule.classes }} AS reduced,
            CASE WHEN own < top THEN top ELSE coalesce(second, -1) END AS rival
        FROM ranked LEFT JOIN runners_up USING ({{ granule }})
        WHERE weight > 0
    ) AS rivals
)
{% endif %}
SELECT subset, region, inside, {{ total("weight") }}
FROM (SELECT *, {{ region("support", "total - 1", region_rule.thresholds) }} AS region FROM judged) AS decided
GROUP BY subset, region, inside

{# Reads granules. Yields, for each granule of each table and each class, the sums that a step of learning needs. #}
{% from "macros/words.sql" import total %}
{% from "scorecard/confidences.sql" import confidences, derivatives, loss, matters %}
SELECT {{ "granule * %d + k" % columns if columns > 1 else "granule" }}, {{ total("slope") }}, {{ total("curvature") }}, {{ total("loss") }}
FROM (
    SELECT k, slope, curvature, loss, {{ d.unnest("granules") }} AS granule
    FROM (
        SELECT *, {{ derivatives(sum_unit, weighted) }}, {{ loss(columns, sum_unit, weighted) }} AS loss
        FROM {{ confidences(rows, points, ["granules"], columns, odds_unit, weighted) }}
        WHERE {{ matters(columns) }}
    ) AS lines
) AS cells
GROUP BY 1

{# Reads scored lines with their granules. Yields, for each grid and prior variance, the log Bayes factor for adding that grid to the card.
   Each granule pays for its freedom, so a large grid is not favoured. `row_unit` is what one independent row adds up to.
   With `pairs`, the grids have one axis each, and the result is for every two of them. #}
{% from "macros/words.sql" import total %}
{% from "scorecard/confidences.sql" import whole %}
SELECT {{ d.div("cell", stride * columns) }}
{% for v in variances %}
    , {{ total(whole("(slope * slope * %se0 / (1 + %se0 * curvature) - ln(1 + %se0 * curvature)) / 2" % (v, v, v), sum_unit)) }}
{% endfor %}
FROM (
    SELECT {{ "granule * %d + k" % columns if columns > 1 else "granule" }} AS cell,
        {{ total("slope") }} / {{ row_unit }}e0 AS slope, {{ total("curvature") }} / {{ row_unit }}e0 AS curvature
{% if pairs %}
    FROM (
        SELECT k, slope, curvature,
            ({{ d.div("one", pairs.size) }} * {{ pairs.count }} + {{ d.div("other", pairs.size) }}) * {{ stride }} + one % {{ pairs.size }} * {{ pairs.size }} + other % {{ pairs.size }} AS granule
        FROM (SELECT k, slope, curvature, one, {{ d.unnest("granules") }} AS other FROM (SELECT *, {{ d.unnest("granules") }} AS one FROM {{ rows }} AS lines) AS ones) AS others
        WHERE one < other
    ) AS cells
{% else %}
    FROM (SELECT k, slope, curvature, {{ d.unnest("granules") }} AS granule FROM {{ rows }} AS lines) AS cells
{% endif %}
    GROUP BY 1
) AS sums
GROUP BY 1

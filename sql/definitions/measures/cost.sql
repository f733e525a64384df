{# Reads counts. Yields, for each subset, region and concept, its rows and how many of them are expected to belong to the concept.
   That is the sum of their confidences, each cut to 62 bits, in two halves: whole numbers add up alike in any order.
   Rows with no evidence for a concept may be left out. They are negative for it, and none belongs. #}
{% from "definitions/region.sql" import region %}
{% from "macros/words.sql" import total %}
{% set half = "CAST(%d AS BIGINT)" % 2 ** 31 %}
SELECT subset, region, {{ total("profile_rows") }}, {{ total("profile_rows * high") }},
    {{ total("profile_rows * %s" % d.div("(n * %s - high * total) * %s" % (half, half), "total")) }}
FROM (
    SELECT *, {{ region("n", "total", region_rule.thresholds) }} AS region, {{ d.div("n * " ~ half, "total") }} AS high
    FROM {{ counts }} AS counts
    WHERE total > 0{{ " AND class = 0" if region_rule.targeted }}
) AS judged
GROUP BY subset, region, class

{# Reads counts with totals of marked cases. Yields for each subset the required rows that it keeps, and the sum of their
   confidences in units of 1 / scale. On a consistent table that sum falls as Gini impurity rises. #}
{% from "definitions/region.sql" import positive, region %}
{% from "macros/words.sql" import total %}
{% set must_stay_decided = positive("n", "total", region_rule.thresholds) %}
{% if region_rule.targeted %}
    {% set must_stay_decided = "CASE WHEN class = 0 THEN %s ELSE %s = 2 END" % (must_stay_decided, region("total - n", "total", region_rule.thresholds)) %}
{% endif %}
SELECT subset,
    {{ total("CASE WHEN %s THEN must_stay_decided END" % must_stay_decided) }}
    {% if keep_boundary %}
    + {{ total("CASE WHEN %s < 2 THEN must_not_turn_negative END" % region("n", "total", region_rule.thresholds)) }}
    {% endif %},
    {{ total("(%s) * %s" % (required, d.div("n * %d" % scale, "greatest(total, 1)"))) }}
FROM {{ counts }} AS counts
GROUP BY subset

{# Reads shares of marked cases. Yields for each subset the demands that it meets, and the sum of their
   confidences in units of 1 / scale. On a consistent table that sum falls as Gini impurity rises. #}
{% from "macros/region.sql" import positive, region %}
{% from "macros/words.sql" import total %}
{% set firm = positive("n", "total", judge.thresholds) %}
{% if judge.targeted %}
    {% set firm = "CASE WHEN class = 0 THEN %s ELSE %s = 2 END" % (firm, region("total - n", "total", judge.thresholds)) %}
{% endif %}
SELECT subset,
    {{ total("CASE WHEN %s THEN firm END" % firm) }}
    {% if keep_boundary %}
    + {{ total("CASE WHEN %s < 2 THEN loose END" % region("n", "total", judge.thresholds)) }}
    {% endif %},
    {{ total("(%s) * %s" % (demanded, d.div("n * %d" % scale, "greatest(total, 1)"))) }}
FROM {{ shares }} AS shares
GROUP BY subset

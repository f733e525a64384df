{# Reads counts with totals of marked cases. Yields for each subset the required rows that it keeps, and the sum of their
   confidences in units of 1 / scale. On a consistent table that sum falls as Gini impurity rises. #}
{% from "macros/words.sql" import total %}
{% from "score/keeping.sql" import kept %}
SELECT subset, {{ total(kept(region_rule, keep_boundary)) }},
    {{ total("(%s) * %s" % (required, d.div("n * %d" % scale, "greatest(total, 1)"))) }}
FROM {{ counts }} AS counts
GROUP BY subset

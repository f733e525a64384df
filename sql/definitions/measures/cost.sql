{# Reads counts. Yields, for each subset and denominator, the numerators of the expected number of
   rows inside and outside the concept that are accepted, deferred and rejected.
   Rejected rows outside it are left out: they are all that remains. #}
{% from "definitions/region.sql" import region %}
{% from "macros/words.sql" import total %}
SELECT subset, total
{% for region, rows in [(0, "n"), (0, "total - n"), (1, "n"), (1, "total - n"), (2, "n")] %}
    , {{ total("CASE WHEN region = %d THEN profile_rows * (%s) END" % (region, rows)) }}
{% endfor %}
FROM (SELECT *, {{ region("n", "total", region_rule.thresholds) }} AS region FROM {{ counts }} AS counts) AS judged
{% if region_rule.targeted %}
WHERE class = 0
{% endif %}
GROUP BY subset, total

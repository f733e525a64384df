{# Reads the counts with totals of all attributes. Yields the cases, marked with how many of their rows are positive. #}
{% from "definitions/region.sql" import positive %}
{% from "score/keeping.sql" import fragile %}
{% set support = "CASE WHEN class = 0 THEN n ELSE total - n END" if region_rule.targeted else d.div("top", region_rule.classes) %}
SELECT {{ words | join(", ") }}, class, weight, {{ fragile(support, region_rule.thresholds) }} AS fragile,
    CASE WHEN {{ positive(support, "total", region_rule.thresholds) }} THEN weight ELSE 0 END AS was_positive
FROM {{ counts }}
WHERE weight > 0

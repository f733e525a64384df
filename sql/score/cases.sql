{# Reads the shares of all attributes. Yields the cases, marked with how many of their rows are positive. #}
{% from "macros/region.sql" import positive %}
{% set support = "CASE WHEN class = 0 THEN n ELSE total - n END" if judge.targeted else d.div("top", judge.classes) %}
SELECT {{ words | join(", ") }}, class, weight,
    CASE WHEN {{ positive(support, "total", judge.thresholds) }} THEN weight ELSE 0 END AS was_positive
FROM {{ shares }}
WHERE weight > 0

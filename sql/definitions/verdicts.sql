{# Reads counts. Yields one row for each profile: its best concept, the support for it, and its region.
   own_rows are the profile's rows that belong to that concept. #}
{% from "definitions/region.sql" import rank, region %}
SELECT *, {{ region("support", "total", region_rule.thresholds) }} AS region
FROM (
    SELECT {{ key | join(", ") }}, size, total, profile_rows,
    {% if region_rule.targeted %}
        0 AS class,
        CASE WHEN counts.class = 0 THEN n ELSE total - n END AS support,
        CASE WHEN counts.class = 0 THEN weight ELSE profile_rows - weight END AS own_rows
    {% else %}
        class, n AS support, weight AS own_rows
    {% endif %}
    FROM {{ counts }} AS counts
    WHERE {{ rank("n", "counts.class", region_rule.classes) }} = top
) AS best

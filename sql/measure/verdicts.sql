{# Reads shares. Yields one row for each profile: its best concept, the support for it, and its region.
   own_rows are the profile's rows that belong to that concept. #}
{% from "macros/region.sql" import rank, region %}
SELECT *, {{ region("support", "total", judge.thresholds) }} AS region
FROM (
    SELECT {{ key | join(", ") }}, size, total, profile_rows,
    {% if judge.targeted %}
        0 AS class,
        CASE WHEN shares.class = 0 THEN n ELSE total - n END AS support,
        CASE WHEN shares.class = 0 THEN weight ELSE profile_rows - weight END AS own_rows
    {% else %}
        class, n AS support, weight AS own_rows
    {% endif %}
    FROM {{ shares }} AS shares
    WHERE {{ rank("n", "shares.class", judge.classes) }} = top
) AS best

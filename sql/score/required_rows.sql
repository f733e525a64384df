{# Reads the counts with totals of all attributes. Yields cases marked with what a monotone reduct must keep:
   the rows that must stay positive for the class (for the rest of a target: negative), and those that must not turn negative. #}
{% from "definitions/region.sql" import rank, region %}
{% from "score/keeping.sql" import fragile %}
SELECT * FROM (
    SELECT {{ words | join(", ") }}, class, weight,{{ " subset, n, total," if with_counts }}
        {{ fragile("n", region_rule.thresholds) }} AS fragile,
    {% if region_rule.targeted %}
        CASE WHEN {{ region("CASE WHEN class = 0 THEN n ELSE total - n END", "total", region_rule.thresholds) }} = 2 * class
    {% else %}
        CASE WHEN {{ region("n", "total", region_rule.thresholds) }} = 0
    {% endif %}
        THEN profile_rows ELSE 0 END AS must_stay_decided
    {% if keep_boundary %}
        , CASE WHEN {{ "class = 0" if region_rule.targeted else rank("n", "class", region_rule.classes) ~ " = top" }}
            AND {{ region("n", "total", region_rule.thresholds) }} = 1 THEN profile_rows ELSE 0 END AS must_not_turn_negative
    {% endif %}
    FROM {{ counts }}
) AS marked
WHERE weight + {{ required }} > 0

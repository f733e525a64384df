{# Reads the shares of all attributes. Yields cases marked with what a monotone reduct must keep:
   firm rows must stay positive for the class (for the rest of a target: negative); loose ones must not turn negative. #}
{% from "macros/region.sql" import rank, region %}
SELECT * FROM (
    SELECT {{ words | join(", ") }}, class, weight,
    {% if judge.targeted %}
        CASE WHEN {{ region("CASE WHEN class = 0 THEN n ELSE total - n END", "total", judge.thresholds) }} = 2 * class
    {% else %}
        CASE WHEN {{ region("n", "total", judge.thresholds) }} = 0
    {% endif %}
        THEN profile_rows ELSE 0 END AS firm
    {% if keep_boundary %}
        , CASE WHEN {{ "class = 0" if judge.targeted else rank("n", "class", judge.classes) ~ " = top" }}
            AND {{ region("n", "total", judge.thresholds) }} = 1 THEN profile_rows ELSE 0 END AS loose
    {% endif %}
    FROM {{ shares }}
) AS marked
WHERE weight + {{ demanded }} > 0

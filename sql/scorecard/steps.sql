{# Reads granules. Yields the rows inside and outside a class, by their confidence in it and by whether it is the class judged. #}
{% from "scorecard/confidences.sql" import confidences %}
{% from "macros/words.sql" import total %}
{% set weight = "weight" if weighted else "1 AS weight" %}
{% set lines = confidences(rows, points, [], columns, odds_unit, weighted) %}
SELECT least(CAST(floor(p * {{ steps }}) AS INT), {{ steps - 1 }}), best, {{ total("CASE WHEN own THEN weight END") }}, {{ total("CASE WHEN NOT own THEN weight END") }}
FROM (
{% if columns > 1 or targeted %}
    SELECT {{ weight }}, p, own, {{ "true" if targeted else "likeliest" }} AS best FROM {{ lines }}
{% else %}
    SELECT weight, {{ d.unpivot(["p", "own", "best"], [("first_p", "first_own", "first_p >= 0.5"), ("1 - first_p", "NOT first_own", "first_p < 0.5")]) }}
    FROM (SELECT {{ weight }}, p AS first_p, own AS first_own FROM {{ lines }}) AS firsts
{% endif %}
) AS lines
GROUP BY 1, 2

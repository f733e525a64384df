{# Reads rows with their `cells`, one for each saved distribution. Yields the rows of each cell.
   Rows that were `scored` have one more, from `end` on: their step of confidence, their region, and whether they are in the class judged. #}
{% from "macros/words.sql" import total %}
{% set verdict %}{{ end }} + 9 * (1 + CASE WHEN confidence IS NULL THEN -1 ELSE least(CAST(floor(confidence * {{ steps }}) AS INT), {{ steps - 1 }}) END)
    + CASE region WHEN 'positive' THEN 0 WHEN 'boundary' THEN 3 ELSE 6 END
    + CASE WHEN NOT known_outcome THEN 0 WHEN truth = coalesce(class, 0) THEN 2 ELSE 1 END{% endset %}
SELECT cell, {{ total("line_weight") }}
FROM (SELECT line_weight, {{ d.unnest(d.array(cells + [verdict] * scored)) }} AS cell FROM {{ rows }} AS lines) AS cells
GROUP BY cell

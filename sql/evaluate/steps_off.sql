{# Reads judged lines of an ordered model. Yields the rows whose class it knows, how many steps it is off on them in all,
   and how many of them lie from at_least to at_most. #}
{% from "macros/words.sql" import total %}
SELECT {{ total("line_weight") }}, {{ total("line_weight * abs(truth - class)") }}, {{ total("CASE WHEN truth BETWEEN at_least AND at_most THEN line_weight END") }}
FROM {{ lines }} AS lines
WHERE truth IS NOT NULL

{# Reads granules. Yields their log loss. #}
{% from "macros/words.sql" import total %}
{% from "scorecard/confidences.sql" import confidences, loss %}
SELECT {{ total(loss(columns, sum_unit, weighted)) }} FROM {{ confidences(rows, points, [], columns, odds_unit, weighted) }}

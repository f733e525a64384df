{# Reads granules. Yields a line for each row and class, with its codes and what the card leaves to explain. #}
{% from "scorecard/confidences.sql" import confidences, derivatives, matters, whole %}
SELECT {% for code in carried %}{{ code }}, {% endfor %}k, {{ derivatives(sum_unit, weighted) }}, {{ whole("p", sum_unit, weighted) }} AS confidence, {{ whole("1 - p", sum_unit, weighted) }} AS doubt
FROM {{ confidences(rows, points, carried, columns, odds_unit, weighted) }}
WHERE {{ matters(columns) }}

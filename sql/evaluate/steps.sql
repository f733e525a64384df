{# Reads judged lines. Yields the rows inside and outside each class, by their confidence in it. #}
SELECT concept, CAST(floor(confidence * {{ steps }}) AS INT), inside, CAST(sum(line_weight) AS BIGINT) FROM {{ lines }} AS lines GROUP BY 1, 2, 3

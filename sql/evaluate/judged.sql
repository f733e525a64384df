{# Reads lines whose `actual` is the true label and `truth` its class. Yields those that have one, with whether they are in the class judged. #}
SELECT *, coalesce(class, 0) AS concept, coalesce(truth = coalesce(class, 0), false) AS inside FROM {{ lines }} AS lines WHERE actual IS NOT NULL AND line_weight > 0

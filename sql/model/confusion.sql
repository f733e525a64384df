{# Reads decided lines whose `actual` is the true label and `truth` its class. Yields how many had each outcome. #}
SELECT actual, truth, class, region, count(*) FROM {{ lines }} AS lines WHERE actual IS NOT NULL GROUP BY ALL

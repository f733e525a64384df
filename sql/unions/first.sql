{# Reads suspects. Yields the fewest first ones whose contradictions add up to more than so many. #}
SELECT * FROM {{ suspects }} WHERE ends_before <= {{ ends }}

{# Reads ranges. Yields those that have rows. #}
SELECT {{ words | join(", ") }}, class, weight, at_least, at_most, rated_worse, rated_worse + rated_better AS contradictions FROM {{ ranges }} WHERE weight > 0

{# Reads cases. Yields those with contradictions, from the most, with their place and the contradictions of all before them. #}
{% set order = "ORDER BY contradictions DESC, %s, class ROWS UNBOUNDED PRECEDING" % words | join(", ") %}
SELECT *, CAST(sum(weight) OVER ({{ order }}) AS BIGINT) AS rows_so_far,
    CAST(sum(weight * contradictions) OVER ({{ order }}) - weight * contradictions AS BIGINT) AS ends_before
FROM {{ cases }} AS cases
WHERE contradictions > 0

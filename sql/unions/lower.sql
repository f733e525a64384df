{# Reads ranges. Yields for each cut, which lies just below a class, the rows above it and those below it whose cones have
   too many rows of the other side. They are not in the lower approximation of their side's union. #}
{% from "macros/words.sql" import inline, total %}
{% set profile = "PARTITION BY " ~ words | join(", ") %}
SELECT cut, {{ total("CASE WHEN rated_worse + members > few_below THEN rows_above END") }}, {{ total("CASE WHEN rated_better > few_above THEN rows_up_to END") }}
FROM (
    SELECT class, members, rated_worse, rated_better, lead(class) OVER ({{ profile }} ORDER BY class) AS next_class,
        sum(weight) OVER ({{ profile }} ORDER BY class) AS rows_up_to,
        sum(weight) OVER ({{ profile }}) - sum(weight) OVER ({{ profile }} ORDER BY class) AS rows_above
    FROM {{ ranges }}
) AS steps
JOIN {{ inline(cuts, "cuts(cut, few_below, few_above)") }} ON cut > class AND cut <= next_class
GROUP BY cut

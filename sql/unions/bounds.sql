{# Counts taken both ways, with classes from worst to best, and for each of their rows:
   rated_worse, the rows as good as it that are rated below its class; rated_better, the reverse;
   at_least and at_most, the classes that it surely reaches and surely does not pass.
   `allowed` has, for each class, how many rows up to it (and from it) may lie in a cone without counting. #}
{% macro bounds(counts, allowed) -%}
{% set profile = "PARTITION BY subset, " ~ counts.key | join(", ") %}
{% set few_below, few_above = (d.item(d.integers(allowed[0]), "class"), d.item(d.integers(allowed[1]), "class")) %}
(
    SELECT *,
        least(class, coalesce(min(CASE WHEN members > 0 AND rated_worse + members > {{ few_below }} THEN class END) OVER ({{ profile }}), class)) AS at_least,
        greatest(class, coalesce(max(CASE WHEN n > 0 AND rated_better + n > {{ few_above }} THEN class END) OVER ({{ profile }}), class)) AS at_most
    FROM (
        SELECT subset, {{ counts.key | join(", ") }}, class, weight, n, members,
            CAST(sum(members) OVER ({{ profile }} ORDER BY class) - members AS BIGINT) AS rated_worse,
            CAST(sum(n) OVER ({{ profile }}) - sum(n) OVER ({{ profile }} ORDER BY class) AS BIGINT) AS rated_better
        FROM {{ counts.rel }} AS counts
    ) AS sums
) AS bounds
{%- endmacro %}

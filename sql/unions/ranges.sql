{# Reads counts taken both ways, with classes from worst to best. Yields each profile's classes with
   at_least, the worst class of the rows as good as it; at_most, the best class of the rows that it is as good as;
   and how many of the former are rated worse than this class. #}
{% set profile = "PARTITION BY " ~ counts.key | join(", ") %}
SELECT * FROM (
    SELECT {{ counts.key | join(", ") }}, class, weight,
        min(CASE WHEN members > 0 THEN class END) OVER ({{ profile }}) AS at_least,
        max(CASE WHEN n > 0 THEN class END) OVER ({{ profile }}) AS at_most,
        sum(members) OVER ({{ profile }} ORDER BY class) - members AS rated_worse
    FROM {{ counts.rel }} AS counts
) AS ranges
WHERE weight > 0

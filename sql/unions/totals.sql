{# Reads ranges. Yields the rows that contradict no other, and the pairs that contradict each other. #}
{% from "macros/words.sql" import total %}
SELECT {{ total("CASE WHEN at_least = at_most THEN weight END") }}, {{ total("weight * rated_worse") }} FROM {{ ranges }} AS ranges

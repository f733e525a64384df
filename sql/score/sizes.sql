{# Reads counts of one class. Yields, for each subset, the rows that have a granule of each size above 1. #}
{% from "macros/words.sql" import total %}
SELECT subset, n, {{ total("weight") }} FROM {{ counts.rel }} AS counts WHERE n > 1 GROUP BY subset, n

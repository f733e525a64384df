{# Reads rows. Yields the sum of their weights. #}
{% from "macros/words.sql" import total %}
SELECT {{ total(weight) }} FROM {{ rows }} AS lines

{# Reads cases. Yields the sum of a `value` over those that are asked about. #}
{% from "macros/words.sql" import total %}
SELECT {{ total(value) }} FROM {{ cases.asked_rows }} AS cases

{# Reads marked cases. Yields how many required rows they hold. #}
{% from "macros/words.sql" import total %}
SELECT {{ total(required) }} FROM {{ cases.rel }} AS cases

{# Reads marked cases. Yields how many demands they hold. #}
{% from "macros/words.sql" import total %}
SELECT {{ total(demanded) }} FROM {{ cases.rel }} AS cases

{# Reads merged cases. Yields those that count as evidence, with their codes. #}
{% from "macros/words.sql" import unpack %}
SELECT * {{ unpack(parts) }}
FROM {{ merged }}
WHERE weight > 0 AND {{ only }}

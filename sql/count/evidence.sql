{# Reads folded cases. Yields those that count as evidence, with their codes. #}
{% from "macros/match.sql" import unpack %}
SELECT * {{ unpack(parts) }}
FROM {{ folded }}
WHERE weight > 0 AND {{ only }}

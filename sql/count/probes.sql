{# Reads merged cases. Yields each profile whose granule is wanted, with its codes. #}
{% from "macros/words.sql" import unpack %}
SELECT * {{ unpack(parts) }}
FROM (SELECT DISTINCT x, {{ words | join(", ") }} FROM {{ merged }} WHERE {{ asked }}) AS profiles

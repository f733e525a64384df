{# Reads folded cases. Yields each profile whose granule is wanted, with its codes. #}
{% from "macros/match.sql" import unpack %}
SELECT * {{ unpack(parts) }}
FROM (SELECT DISTINCT x, {{ words | join(", ") }} FROM {{ folded }} WHERE {{ asked }}) AS profiles

{# Reads a text column. Yields a row if two cells spell one number, as 1.1 and 1.10 do. 12 and 12.0 count if `whole`. #}
{% from "cells/text.sql" import cast %}
SELECT 1
FROM (SELECT word, {{ cast("replace(word, ',', '.')", "DOUBLE") }} AS number FROM (SELECT DISTINCT trim({{ field.sql }}) AS word FROM {{ cells }}) AS words) AS numbers
WHERE {{ "number IS NOT NULL" if whole else "number <> floor(number)" }}
GROUP BY number HAVING count(*) > 1 LIMIT 1

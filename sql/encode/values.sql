{# Reads a short histogram. Yields its values as text, in order. #}
SELECT CAST(value AS {{ d.text }}) AS shown FROM {{ histogram }} ORDER BY value

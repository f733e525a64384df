{# Reads cells. Yields about how many years a column of dates spans. #}
SELECT year(max({{ value }})) - year(min({{ value }})) FROM {{ cells }} AS cells

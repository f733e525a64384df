{# Reads class totals. Yields how many attributes a pair typically agrees on. #}
SELECT coalesce(sum(agreeing * weight) / sum(weight), 0) FROM {{ totals }}

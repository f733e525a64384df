{# Reads folded cases. Yields how many are evidence, the greatest weight, and how many have class 0. #}
SELECT count(*), max(weight), count(CASE WHEN class = 0 THEN 1 END) FROM {{ folded }} WHERE weight > 0

{# Reads what a join plan found for a batch. Yields the part for one subset. #}
SELECT * FROM {{ found }} WHERE subset = {{ subset }}

{# Reads coded rows. Yields them with the new ones marked. #}
SELECT *, CAST(weight = 0 AS INT) AS is_new FROM {{ rows }}

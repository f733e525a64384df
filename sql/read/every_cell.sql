{# Reads every cell of a source and does nothing else, so that it fails only if the source is damaged. #}
SELECT max(hash(COLUMNS(*))) FROM {{ source }}

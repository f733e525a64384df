{# Reads a set column. Yields its distinct elements, up to a limit. #}
SELECT DISTINCT element FROM (SELECT {{ d.unnest(value) }} AS element FROM {{ cells }}) AS elements LIMIT {{ most }}

{# Reads rows. Yields a column's distinct labels or, of sets, their elements, perhaps up to a limit. #}
SELECT DISTINCT label FROM (SELECT {{ d.unnest(value) if sets else value }} AS label FROM {{ rows }} AS cells) AS labels
WHERE label IS NOT NULL{{ " LIMIT %d" % most if most }}

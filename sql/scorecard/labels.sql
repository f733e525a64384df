{# Reads values. Yields the commonest labels of one or, of sets, their elements, among those that enough cases have. #}
SELECT CAST(label AS {{ d.text }})
FROM (SELECT case_no, {{ d.unnest(value) if sets else value }} AS label FROM {{ rows }} AS rows) AS labels
WHERE label IS NOT NULL
GROUP BY label
HAVING count({{ "DISTINCT case_no" if keyed else "*" }}) >= {{ fewest }}
ORDER BY count(*) DESC, label
LIMIT {{ most }}

{# Reads values. Yields the commonest labels of one or, of sets, their elements, among those that enough cases have. #}
SELECT CAST(label AS {{ d.text }}) AS shown
FROM (
    SELECT label, sum(weight) AS n, {{ "count(DISTINCT case_no)" if keyed else "sum(weight)" }} AS cases
    FROM (SELECT case_no, weight, {{ d.unnest(value) if sets else value }} AS label FROM {{ rows }} AS rows) AS labels
    GROUP BY label
) AS counts
WHERE label IS NOT NULL AND cases >= {{ fewest }}
ORDER BY n DESC, label
LIMIT {{ most }}

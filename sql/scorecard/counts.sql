{# Reads granules. Yields the rows of each granule and class. #}
SELECT granule * {{ classes }} + class, {{ "CAST(sum(weight) AS BIGINT)" if weighted else "count(*)" }}
FROM (SELECT class,{{ " weight," if weighted }} {{ d.unnest("granules") }} AS granule FROM {{ rows }} AS placed) AS cells GROUP BY 1

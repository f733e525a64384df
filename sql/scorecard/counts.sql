{# Reads granules. Yields the rows of each granule and class. #}
SELECT granule * {{ classes }} + class, count(*) FROM (SELECT class, {{ d.unnest("granules") }} AS granule FROM {{ rows }} AS placed) AS cells GROUP BY 1

{# Reads coded rows. Yields the first places of a shuffled order in which every class is spread evenly. #}
SELECT row_no
FROM (
    SELECT row_no, lot, (row_number() OVER (PARTITION BY class ORDER BY lot) - 1) / count(*) OVER (PARTITION BY class) AS share
    FROM (SELECT row_no, class, md5_number(concat(row_no, ' ', {{ seed }})) AS lot FROM {{ rows }}) AS lots
    ORDER BY share, lot
    LIMIT {{ most }}
) AS chosen

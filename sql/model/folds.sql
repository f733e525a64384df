{# Reads cells. Deals the rows of each decision into folds, in an order that the seed shuffles. #}
SELECT row_no, (row_number() OVER (ORDER BY {{ decision }}, md5(concat(row_no, ' ', {{ seed }}))) - 1) % {{ folds }} AS fold
FROM {{ cells }} AS cells
WHERE {{ included }}

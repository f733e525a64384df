{# Reads words. Yields what is known of each column's words of each shape, in the order of the Shape class. #}
{% set numeric = "shape IN ('%s')" % numbers | join("', '") %}
SELECT col, shape, count(*), CAST(sum(n) AS BIGINT), min(word), bool_or(word <> cell), max(length(word)),
    bool_or(CASE WHEN {{ numeric }} THEN NOT {{ d.fits("word", "[^.,eEiI]*([.,]0*)?%?") }} ELSE false END),
    bool_or(shape IN ('iso_date', 'date') AND contains(word, ':')),
    min(sign), max(sign),
    count(DISTINCT digits) > count(DISTINCT {{ d.swap("digits", "^0+", "") }})
FROM (
    SELECT *,
        CASE WHEN {{ numeric }} THEN {{ d.swap("word", "[^$€£¥%]", "") }} END AS sign,
        CASE WHEN shape = 'whole' THEN word END AS digits
    FROM {{ words }}
) AS words
GROUP BY col, shape

{# Reads words. Yields what is known of each column's words of each shape, in the order of the Shape class. #}
{% set numeric = "shape IN ('%s')" % numbers | join("', '") %}
SELECT col, shape, count(*), CAST(sum(n) AS BIGINT), min(word), bool_or(word <> cell), max(length(word)),
    bool_or(CASE WHEN {{ numeric }} THEN NOT {{ d.regexp_match("word", "[^.,eEiI]*([.,]0*)?%?") }} ELSE false END),
    bool_or(shape IN ('iso_date', 'date') AND contains(word, ':')),
    bool_or(CASE WHEN shape = 'iso_date' THEN try_cast(word AS DATE) IS NULL ELSE false END),
    min(CASE WHEN shape <> 'date' THEN NULL
        WHEN {{ d.regexp_match("word", patterns.day_first) }} THEN 'dmy' WHEN {{ d.regexp_match("word", patterns.month_first) }} THEN 'mdy' END),
    min(unit), max(unit),
    count(DISTINCT digits) > count(DISTINCT {{ d.regexp_replace("digits", "^0+", "") }})
FROM (
    SELECT *,
        CASE WHEN {{ numeric }} THEN {{ d.regexp_replace("word", "[^$€£¥%]", "") }} END AS unit,
        CASE WHEN shape = 'whole' THEN word END AS digits
    FROM {{ words }}
) AS words
GROUP BY col, shape

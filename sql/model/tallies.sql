{# Reads one view's counts. Yields each case's evidence by class; `first_row` marks one row of each case.
   With `left_out`, the case itself is taken out of the counts. #}
{% from "definitions/region.sql" import rank %}
{% from "macros/words.sql" import belongs %}
SELECT cases.{{ id }} AS id, counts.class,
    n{{ " - CAST(counts.class = cases.class AS INT)" if left_out }} AS n, total{{ " - 1" if left_out }} AS total, size,
    CAST({{ rank("n", "counts.class", classes) }} = top AS INT) AS first_row
FROM {{ cases }} AS cases
JOIN {{ counts }} AS counts ON {{ belongs("cases", "counts", masks) }}
WHERE {{ "total > 1" if left_out else "cases.weight = 0" }}

{# Reads one view's counts, taken both ways. Yields each case's evidence by class. With `left_out`, the case itself is none of it. #}
{% from "macros/words.sql" import belongs %}
{% set own = " - CAST(counts.class = cases.class AS INT)" if left_out else "" %}
SELECT cases.{{ id }} AS id, counts.class, n{{ own }} AS n, members{{ own }} AS members
FROM {{ cases }} AS cases
JOIN {{ counts }} AS counts ON {{ belongs("cases", "counts", masks) }}
WHERE {{ "true" if left_out else "cases.weight = 0" }}

{# Reads counts. Yields them beside what is `wanted` of their granule as a whole:
   total (its evidence), size (its members), profile_rows (the rows whose granule it is), top (its best rank).
   On DuckDB a window takes three times as long as the join; on Spark the join would count everything twice. #}
{% from "definitions/region.sql" import rank %}
{% set granule = "subset, " ~ counts.key | join(", ") %}
{% set whole = {
    "total": "sum(n)", "size": "sum(members)", "profile_rows": "sum(weight)", "top": "max(%s)" % rank("n", "class", classes),
} %}
{% if d.windows_are_cheap %}
SELECT *{% for name in wanted %}, {{ whole[name] }} OVER (PARTITION BY {{ granule }}) AS {{ name }}{% endfor %}

FROM {{ counts.rel }} AS counts
{% else %}
WITH counts AS {{ d.once() }}(SELECT * FROM {{ counts.rel }} AS counts)
SELECT * FROM counts
JOIN (
    SELECT {{ granule }}{% for name in wanted %}, CAST({{ whole[name] }} AS BIGINT) AS {{ name }}{% endfor %}

    FROM counts
    GROUP BY {{ granule }}
) AS granules USING ({{ granule }})
{% endif %}

{# Reads counts. Yields them beside what is `wanted` of their granule as a whole:
   total (its evidence), size (its members), profile_rows (the rows whose granule it is), top (its best rank).
   A window would say this more briefly, and takes three times as long. #}
{% from "macros/region.sql" import rank %}
{% set granule = "subset, " ~ counts.key | join(", ") %}
{% set whole = {
    "total": "sum(n)", "size": "sum(members)", "profile_rows": "sum(weight)", "top": "max(%s)" % rank("n", "class", classes),
} %}
WITH counts AS {{ d.once() }}(SELECT * FROM {{ counts.rel }} AS counts)
SELECT * FROM counts
JOIN (
    SELECT {{ granule }}{% for name in wanted %}, CAST({{ whole[name] }} AS BIGINT) AS {{ name }}{% endfor %}

    FROM counts
    GROUP BY {{ granule }}
) AS granules USING ({{ granule }})

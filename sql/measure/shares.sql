{# Reads counts. Yields them beside what is `wanted` of their granule as a whole:
   total (its evidence), size (its members), profile_rows (the rows whose granule it is), top (its best rank). #}
{% from "macros/region.sql" import rank %}
{% set whole = {
    "total": "sum(n)", "size": "sum(members)", "profile_rows": "sum(weight)", "top": "max(%s)" % rank("n", "class", classes),
} %}
SELECT *
{% for name in wanted %}
    , CAST({{ whole[name] }} OVER (PARTITION BY subset, {{ counts.key | join(", ") }}) AS BIGINT) AS {{ name }}
{% endfor %}
FROM {{ counts.rel }} AS counts

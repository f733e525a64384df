{# Reads cases. Yields one row for each class of each profile: rows alike on the attributes in use.
   x names the profile. Codes that fit one word are their own name. #}
{% from "macros/words.sql" import masked, total %}
{% set words = masks | join(", ") %}
WITH alike AS (
    SELECT {{ words }}, class{% for column in summed %}, {{ total(column) }} AS {{ column }}{% endfor %}

    FROM (SELECT {{ masked(masks) }}, class, {{ summed | join(", ") }} FROM {{ rows }} AS cases) AS masked
    GROUP BY {{ words }}, class
)
{% if masks | length == 1 %}
SELECT {{ words }} AS x, * FROM alike
{% else %}
SELECT min(id) OVER (PARTITION BY {{ words }}) AS x, {{ words }}, class, {{ summed | join(", ") }}
FROM (SELECT {{ d.row_id() }} AS id, * FROM alike) AS numbered
{% endif %}

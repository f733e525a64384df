{# Reads the verdicts of all attributes and of a subset. Yields the rows whose region or best concept differs. #}
{% from "macros/words.sql" import belongs, total %}
SELECT {{ total("before.profile_rows") }}
FROM {{ before }} AS before JOIN {{ after }} AS after ON {{ belongs("before", "after", masks) }}
WHERE before.region <> after.region OR before.class <> after.class

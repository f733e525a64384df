{# Reads judged lines. Yields how many cases have so many rows with each of the `outcomes`. A row with no key is a case. #}
{% from "macros/words.sql" import total %}
SELECT {% for _ in outcomes %}n{{ loop.index0 }}, {% endfor %}{{ total("copies") }}
FROM (
    SELECT {{ "max" if keyed }}({{ "CASE WHEN case_key IS NULL THEN line_weight ELSE 1 END" if keyed else "line_weight" }}) AS copies
{% for region, inside in outcomes %}
    {% set rows = "CASE WHEN region = '%s' AND %s inside THEN %s ELSE 0 END" % (region, "" if inside else "NOT", "CASE WHEN case_key IS NULL THEN 1 ELSE line_weight END" if keyed else 1) %}
        , {{ total(rows) if keyed else rows }} AS n{{ loop.index0 }}
{% endfor %}
    FROM {{ lines }}
{% if keyed %}
    GROUP BY case_key, CASE WHEN case_key IS NULL THEN line END
{% endif %}
) AS cases
GROUP BY {% for _ in outcomes %}n{{ loop.index0 }}{{ ", " if not loop.last }}{% endfor %}

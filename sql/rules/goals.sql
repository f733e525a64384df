{# Reads coded rows and their verdicts. Yields the distinct rows, each with its goal: the region and class that a rule should give it. #}
{% from "macros/words.sql" import belongs, total, unpack %}
SELECT * {{ unpack(parts) }}
FROM (
    SELECT {% for word in words %}coded.{{ word }}, {% endfor %}coded.class, {{ total("coded.weight") }} AS weight, min(row_no) AS row_no,
        verdict.region, CASE WHEN verdict.region = 2 THEN 0 ELSE verdict.class END AS concept
    FROM {{ rows }} AS coded JOIN {{ verdicts }} AS verdict ON {{ belongs("coded", "verdict", masks) }}
    GROUP BY ALL
) AS goals

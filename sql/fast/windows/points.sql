{# Reads probes and evidence. Yields each place that either has, with its evidence. Two classes share a sum, 31 bits each. #}
{% from "fast/windows/keys.sql" import keys, place %}
{% set pairs = range((side.classes_named + 1) // 2) %}
SELECT {{ keys(equal, known, ordered) }}{% for pair in pairs %}, CAST(sum(w{{ pair }}) AS BIGINT) AS w{{ pair }}{% endfor %}

FROM (
    SELECT {{ place(equal, known, ordered, "evidence") }}
    {% for pair in pairs %}
        , weight * CASE class WHEN {{ 2 * pair }} THEN 1 WHEN {{ 2 * pair + 1 }} THEN CAST({{ 2 ** 31 }} AS BIGINT) ELSE 0 END AS w{{ pair }}
    {% endfor %}
    FROM {{ side.evidence }} AS evidence
    UNION ALL
    SELECT {{ place(equal, known, ordered, "probe") }}{{ ", 0" * pairs | length }} FROM {{ side.probes }} AS probes
) AS places
GROUP BY {{ keys(equal, known, ordered) }}

{# Reads points. Yields for each the evidence that is at least as high on v and, if there is a u, first beats it at this `bit` of u.
   With no bit, that is the evidence with the same u. #}
{% from "fast/windows/keys.sql" import keys, same %}
{% set pairs, beats = range((side.classes_named + 1) // 2), "1" if bit is none else "(%s & 1)" % d.shr("u", bit) %}
{% set partition = same(equal, known) ~ (("u, " if bit is none else d.shr("u", bit + 1) ~ ", ") if ordered[1:] else "") %}
SELECT * FROM (
    SELECT {{ keys(equal, known, ordered) }}{% for pair in pairs %}, CAST(sum(w{{ pair }} * {{ beats }}) OVER ahead AS BIGINT) AS w{{ pair }}{% endfor %}

    FROM {{ points }} AS points
{% if bit is not none %}
    WHERE {{ beats }} = 0 OR {% for pair in pairs %}w{{ pair }} > 0{{ " OR " if not loop.last }}{% endfor %}

{% endif %}
    WINDOW ahead AS ({{ "PARTITION BY " ~ partition[:-2] if partition }} ORDER BY v DESC{{ ", u DESC" if bit is not none }} ROWS UNBOUNDED PRECEDING)
) AS running
WHERE {{ beats ~ " = 0 AND " if bit is not none }}({% for pair in pairs %}w{{ pair }} > 0{{ " OR " if not loop.last }}{% endfor %})

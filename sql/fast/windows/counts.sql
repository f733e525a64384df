{# Equals definitions/granule.sql for one or two ordered codes. Reads the sums for each bit. Yields (subset, x, class, n). #}
{% from "fast/windows/keys.sql" import keys, place %}
{% set pairs, key = range((side.classes_named + 1) // 2), keys(equal, known, ordered) %}
{% set classes = [] %}
{% for class in range(side.classes_named) %}
    {{- classes.append(("CAST(%d AS SMALLINT)" % class, d.shr("w%d" % (class // 2), 31) if class % 2 else "w%d & %d" % (class // 2, 2 ** 31 - 1))) or "" }}
{%- endfor %}
SELECT {{ subset }} AS subset, x, class, n
FROM (
    SELECT x, {{ d.unpivot(["class", "n"], classes) }}
    FROM (SELECT x, {{ place(equal, known, ordered, "probe") }} FROM {{ side.probes }} AS probes) AS placed
    JOIN (
    {% if sums[1:] %}
        SELECT {{ key }}{% for pair in pairs %}, CAST(sum(w{{ pair }}) AS BIGINT) AS w{{ pair }}{% endfor %}

        FROM ({% for each in sums %}SELECT * FROM {{ each }} AS sums{{ " UNION ALL " if not loop.last }}{% endfor %}) AS bits
        GROUP BY {{ key }}
    {% else %}
        SELECT * FROM {{ sums[0] }} AS sums
    {% endif %}
    ) AS totals USING ({{ key }})
) AS by_class
WHERE n > 0

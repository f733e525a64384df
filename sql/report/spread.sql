{# Reads counts with totals and verdicts. Yields the rows by region, true class, step of confidence, and power of two in granule size. #}
{% from "macros/words.sql" import total %}
SELECT verdict.region, own.class,
    least({{ d.div("verdict.support * %d" % steps, "verdict.total") }}, {{ steps - 1 }}),
    length(bin(verdict.size)) - 1,
    {{ total("own.weight") }}
FROM {{ counts }} AS own JOIN {{ verdicts }} AS verdict USING ({{ key | join(", ") }})
WHERE own.weight > 0
GROUP BY 1, 2, 3, 4

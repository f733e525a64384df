{# The plain join with its comparisons kept. Reads probes and evidence.
   Yields for each probe and class the sets of attributes that rows match it on, as bits of m0, m1, … #}
{% from "macros/match.sql" import matches %}
{% from "macros/words.sql" import total %}
SELECT x.x, y.class,
{% for word in attributes | batch(bits) %}
    {% for attribute in word %}
    {{ "| " if not loop.first }}(CAST({{ matches(attribute) }} AS BIGINT) * {{ 2 ** loop.index0 }})
    {% endfor %}
    AS m{{ loop.index0 }},
{% endfor %}
    {{ total("y.weight") }} AS weight
FROM {{ side.probes }} AS x CROSS JOIN {{ side.evidence }} AS y
GROUP BY ALL

{# The plain join with its comparisons kept. Reads probes and evidence.
   Yields for each probe and class the sets of attributes that rows match it on, as bits of m0, m1, … #}
{% from "fast/agreement_bits.sql" import agreement_words %}
{% from "definitions/match.sql" import at_least_so_many, matches %}
{% from "macros/words.sql" import one_in, total %}
SELECT {{ d.broadcast(["y"], side.evidence.rows) }} x.x, y.class, {{ agreement_words(attributes, bits) }},
    {{ total("y.weight") }} AS weight
FROM (SELECT * FROM {{ side.probes }} AS probes WHERE {{ one_in(["x"], slices, slice) }}) AS x CROSS JOIN {{ side.evidence }} AS y
{% if side.least_agreeing %}
WHERE {{ at_least_so_many(attributes | map("wrapped", matches) | list, side.least_agreeing) }}
{% endif %}
GROUP BY ALL

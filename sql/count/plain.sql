{# The plain join, which is the definition of a granule. Reads probes and evidence. Yields (subset, x, class, n). #}
{% from "macros/match.sql" import in_granule %}
{% from "macros/words.sql" import total %}
SELECT {{ d.broadcast(["y"], side.evidence.rows) }} {{ subset }} AS subset, x.x, y.class, {{ total("y.weight") }} AS n
FROM (SELECT * FROM {{ side.probes }} AS probes WHERE x % 65521 % {{ slices }} = {{ slice }}) AS x
JOIN {{ side.evidence }} AS y
    ON {{ in_granule(attributes, quorum) }}
GROUP BY x.x, y.class

{# The granule [x] of every row, by its definition: a self-join on match.sql. Every plan in fast/ equals this.
   Reads probes (the rows x) and evidence (the rows y). Yields (subset, x, class, n): n rows of that class lie in [x]. #}
{% from "definitions/match.sql" import in_granule %}
{% from "macros/words.sql" import one_in, total %}
SELECT {{ d.broadcast(["y"], side.evidence.rows) }} {{ subset }} AS subset, x.x, y.class, {{ total("y.weight") }} AS n
FROM (SELECT * FROM {{ side.probes }} AS probes WHERE {{ one_in(["x"], slices, slice) }}) AS x
JOIN {{ side.evidence }} AS y
    ON {{ in_granule(attributes, quorum) }}
GROUP BY x.x, y.class

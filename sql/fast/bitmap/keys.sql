{# Reads summarised probes. Yields each one's key into every bundle, with similar probes side by side.
   Of each thermometer only the top bit is kept, so that a bit count tells how many attributes a block fails. #}
SELECT x
{% for word in zone_map.words %}
    {% set zoned = "zone%d" % loop.index0 %}
    , {{ zoned }} & ~({{ d.shr(zoned, 1) }} & {{ zone_map.thermometers.get(loop.index0, 0) }}) AS needs{{ loop.index0 }}
{% endfor %}
{% for ranges in circuit.ranges %}
    , CAST({{ d.div(ranges.probe, ranges.CELL) }} AS INT) AS key{{ ranges.number }}
    , {{ d.shr(2 ** ranges.CELL - 1, "%d - %s %% %d" % (ranges.CELL - 1, ranges.probe, ranges.CELL)) }} AS passed{{ ranges.number }}
{% endfor %}
{% for bundle in circuit.bundles if bundle.places %}
    , CAST({% for digit, unit in bundle.places %}CAST({{ digit.probe }} AS INT) * {{ unit }}{{ " + " if not loop.last }}{% endfor %} AS INT) AS key{{ bundle.number }}
{% endfor %}
FROM {{ probes }} AS probes
{{ d.side_by_side("x") }} {{ zone_map.order }}

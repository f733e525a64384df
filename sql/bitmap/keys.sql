{# Reads outlined probes. Yields each one's key into every bundle, with similar probes side by side.
   Of each thermometer only the top bit is kept, so that a bit count tells how many attributes a block fails. #}
SELECT x
{% for word in outline.words %}
    {% set outlined = "outline%d" % loop.index0 %}
    , {{ outlined }} & ~({{ d.shr(outlined, 1) }} & {{ outline.thermometers.get(loop.index0, 0) }}) AS needs{{ loop.index0 }}
{% endfor %}
{% for bundle in circuit.bundles %}
    , CAST({% for digit, unit in bundle.places %}CAST({{ digit.probe }} AS INT) * {{ unit }}{{ " + " if not loop.last }}{% endfor %} AS INT) AS key{{ bundle.number }}
{% endfor %}
FROM {{ probes }} AS probes
{{ d.side_by_side("x") }} {{ outline.order }}

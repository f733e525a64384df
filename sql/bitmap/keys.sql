{# Reads outlined probes. Yields each one's key into every bundle, with similar probes side by side. #}
SELECT x
{% for word in outline.words %}
    , outline{{ loop.index0 }}
{% endfor %}
{% for bundle in circuit.bundles %}
    , CAST({% for digit, unit in bundle.places %}CAST({{ digit.probe }} AS INT) * {{ unit }}{{ " + " if not loop.last }}{% endfor %} AS INT) AS key{{ bundle.number }}
{% endfor %}
FROM {{ probes }} AS probes
ORDER BY {{ outline.order }}

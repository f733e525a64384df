{# The plan for equality at δ = 1: rows with the same codes are one granule, so no join is needed.
   Reads cases, and subsets as (number, a mask for each word). Yields counts. #}
{% from "macros/words.sql" import inline, total %}
SELECT subset, {{ words | join(", ") }}, class, {{ total("weight") }} AS n, {{ total("weight") }} AS members
{% for mark in cases.marks %}
    , {{ total(mark) }} AS {{ mark }}
{% endfor %}
FROM (
    {% set one = subsets[0] if subsets | length == 1 %}
    SELECT {{ "%d AS subset" % one[0] if one else "subset" }}, class, {{ cases.marks | join(", ") }}
    {% for word in words %}
        , ({{ word }} & {{ one[loop.index] if one else "mask_" ~ word }}) AS {{ word }}
    {% endfor %}
    FROM {{ cases.rel }} AS cases
    {% if not one %}
    CROSS JOIN {{ inline(subsets, "subsets(subset, mask_%s)" % words | join(", mask_")) }}
    {% endif %}
) AS keyed
GROUP BY subset, {{ words | join(", ") }}, class

{# Equals definitions/granule.sql for equality at δ = 1: rows with the same codes are one granule, so no join is needed.
   Reads cases. Yields counts. #}
{% from "fast/keyed.sql" import keyed %}
{% from "macros/words.sql" import total %}
SELECT subset, {{ words | join(", ") }}, class, {{ total("weight") }} AS n, {{ total("weight") }} AS members
{% for column in cases.summed %}
    , {{ total(column) }} AS {{ column }}
{% endfor %}
FROM {{ keyed(cases.rel, ["class"] + cases.summed | list, words, subsets) }}
GROUP BY subset, {{ words | join(", ") }}, class

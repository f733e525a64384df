{# The plan for equality at δ = 1: rows with the same codes are one granule, so no join is needed.
   Reads cases. Yields counts. #}
{% from "macros/keyed.sql" import keyed %}
{% from "macros/words.sql" import total %}
SELECT subset, {{ words | join(", ") }}, class, {{ total("weight") }} AS n, {{ total("weight") }} AS members
{% for mark in cases.marks %}
    , {{ total(mark) }} AS {{ mark }}
{% endfor %}
FROM {{ keyed(cases.rel, ["class"] + cases.marks | list, words, subsets) }}
GROUP BY subset, {{ words | join(", ") }}, class

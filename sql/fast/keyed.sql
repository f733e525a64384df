{# Each row once for each subset, with only that subset's codes left in its words.
   Subsets come as (number, a mask for each word). #}
{% from "macros/words.sql" import inline %}
{% macro keyed(rows, columns, words, subsets) %}
{% set one = subsets[0] if subsets | length == 1 %}
(
    SELECT {{ "%d AS subset" % one[0] if one else "subset" }}, {{ columns | join(", ") }}
    {% for word in words %}
        , ({{ word }} & {{ one[loop.index] if one else "mask_" ~ word }}) AS {{ word }}
    {% endfor %}
    FROM {{ rows }} AS cases
    {% if not one %}
    CROSS JOIN {{ inline(subsets, "subsets(subset, mask_%s)" % words | join(", mask_")) }}
    {% endif %}
) AS keyed
{% endmacro %}

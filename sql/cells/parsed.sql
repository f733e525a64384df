{# Reads cells. Yields the `kept` columns beside some values, which are looked up by their text.
   `<name>_unread` says that the cell holds something which could not be read. #}
SELECT cells.{{ kept }}{% for name in lookups %}, {{ name }}, {{ name }}_word IS NOT NULL AND {{ name }} IS NULL AS {{ name }}_unread{% endfor %}

FROM {{ cells }} AS cells
{% for name, (lookup, text) in lookups.items() %}
LEFT JOIN (SELECT cell AS {{ name }}_cell, word AS {{ name }}_word, parsed AS {{ name }} FROM {{ lookup }} AS lookup) AS {{ name }}_words
    ON {{ name }}_cell = {{ text }}
{% endfor %}

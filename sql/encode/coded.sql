{# Reads cells. Yields the rows that take part: their class, and their codes packed into `words` k0, k1, …
   Where a column has gaps, 0 is kept for them. #}
SELECT row_no{% if concept %}, CAST({{ concept }} AS SMALLINT) AS class, {{ weight }} AS weight{% endif %}

{% for word, packed in words.items() %}
    , CAST(0 AS BIGINT)
    {% for part, code in packed if part.bits %}
        {% set known = "CAST(%s AS BIGINT)" % code.sql %}
        | ({{ "coalesce(%s%s + 1, 0)" % (known, " * 2" if part.comparison.on_bits else "") if part.gaps else known }} * {{ 2 ** part.shift }})
    {% endfor %}
    AS {{ word }}
{% endfor %}
FROM {{ cells }} AS cells
{% for alias, lookup, key in words.values() | sum(start=[]) | map("last") | map(attribute="join") | select | unique %}
LEFT JOIN {{ lookup }} AS {{ alias }} ON {{ alias }}.value = {{ key }}
{% endfor %}
WHERE {{ included }}

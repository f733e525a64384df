{# With fast/class_counts.sql, equals fast/group.sql when classes are few. Each class gets a column, so that one pass
   gives the granule's totals too. Two summed columns share a sum, 31 bits each. Reads cases. Yields class sums. #}
{% from "fast/keyed.sql" import keyed %}
WITH spread AS (
    SELECT {{ words | join(", ") }}
    {% for name, (pair, class) in sums.items() %}
        , CAST(class = {{ class }} AS BIGINT) * ({{ pair | join(" + CAST(%d AS BIGINT) * " % 2 ** 31) }}) AS {{ name }}
    {% endfor %}
    FROM {{ cases.rel }} AS cases
)
SELECT subset, {{ words | join(", ") }}{% for name in sums %}, CAST(sum({{ name }}) AS BIGINT) AS {{ name }}{% endfor %}

FROM {{ keyed("spread", sums | list, words, subsets) }}
GROUP BY subset, {{ words | join(", ") }}

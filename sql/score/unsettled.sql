{# Reads cases. Yields those that further attributes can still affect, given that the ones in `masks` must be equal. #}
{% from "macros/words.sql" import belongs, masked %}
SELECT * FROM {{ cases.rel }} AS cases
SEMI JOIN (
    SELECT {{ masks | join(", ") }}
    FROM (SELECT {{ masked(masks) }}, class, weight FROM {{ cases.rel }} AS cases) AS masked
    GROUP BY {{ masks | join(", ") }}
    HAVING {{ {"mixed": "min(class) < max(class)", "crowded": "sum(weight) > 1"}[open_if] }}
) AS open ON {{ belongs("cases", "open", masks) }}
{% if sorted %}
ORDER BY {% for word, mask in masks.items() %}cases.{{ word }} & {{ mask }}{{ ", " if not loop.last }}{% endfor %}
{% endif %}

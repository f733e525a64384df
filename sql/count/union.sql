{# Reads pieces of (subset, x, class, n). Yields their sum, which is the pieces themselves if they are `apart`. #}
{% from "macros/words.sql" import total %}
SELECT subset, x, class, {{ "n" if apart is defined else total("n") }} AS n
FROM (
{% for piece in pieces %}
    SELECT subset, x, class, n FROM {{ piece }} AS piece {{ "UNION ALL" if not loop.last }}
{% endfor %}
) AS pieces
{{ "GROUP BY subset, x, class" if apart is undefined }}

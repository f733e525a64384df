{# Reads evidence. Yields how many pairs hash joins on each of these groups of attributes would meet. #}
{% from "macros/words.sql" import masked %}
SELECT sum(n * n) FROM (
{% for masks in groups %}
    SELECT count(*) AS n FROM (SELECT {{ masked(masks) }} FROM {{ side.evidence }} AS evidence) AS masked GROUP BY {{ masks | join(", ") }}
    {{ "UNION ALL" if not loop.last }}
{% endfor %}
) AS sizes

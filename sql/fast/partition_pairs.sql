{# Reads one in so many rows of the evidence. Yields how many pairs of different rows hash joins on each of these groups of attributes would meet. #}
{% from "macros/words.sql" import masked %}
WITH sample AS {{ d.once() }}(SELECT * FROM {{ side.evidence }} AS evidence WHERE {{ every }} = 1 OR abs(hash(x, class) % {{ every }}) = 0)
SELECT sum(n * (n - 1)) FROM (
{% for masks in groups %}
    SELECT count(*) AS n FROM (SELECT {{ masked(masks) }} FROM sample) AS masked GROUP BY {{ masks | join(", ") }}
    {{ "UNION ALL" if not loop.last }}
{% endfor %}
) AS sizes

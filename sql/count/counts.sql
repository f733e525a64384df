{# Reads what a join plan found. Yields counts: for each subset, profile and class,
   n (its evidence), members (its rows in the granule) and the marks of the profile's own rows of that class.
   Under two-sided confidence the target's evidence is found backwards: the rows that x is at least as good as. #}
{% from "macros/words.sql" import total %}
SELECT found.subset, found.class, found.n, found.members
{% for mark in marks %}
    , coalesce(own.{{ mark }}, 0) AS {{ mark }}
{% endfor %}
{% for word in key %}
    , {{ "found.x" if key | length == 1 else "profiles." ~ word }} AS {{ word }}
{% endfor %}
FROM (
{% if backward %}
    SELECT subset, x, class, {{ total("n") }} AS n, {{ total("members") }} AS members
    FROM (
        SELECT subset, x, class, {{ "0" if both_ways else "CASE WHEN class = 0 THEN 0 ELSE n END" }} AS n, n AS members FROM {{ forward }} AS forward
        UNION ALL
        SELECT subset, x, class, n, 0 FROM {{ backward }} AS backward
    ) AS sides
    GROUP BY subset, x, class
{% else %}
    SELECT subset, x, class, n, n AS members FROM {{ forward }} AS forward
{% endif %}
) AS found
LEFT JOIN {{ folded }} AS own ON own.x = found.x AND own.class = found.class
{% if key | length > 1 %}
JOIN {{ probes }} AS profiles ON profiles.x = found.x
{% endif %}

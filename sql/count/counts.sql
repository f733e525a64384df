{# Reads what a join plan found. Yields counts: for each subset, profile and class,
   n (its evidence), members (its rows in the granule) and the summed columns of the profile's own rows of that class. #}
{% from "definitions/two_sided.sql" import both_sides %}
{% from "macros/words.sql" import total %}
SELECT found.subset, found.class, found.n, found.members
{% for column in profiles.cases.summed %}
    , coalesce(own.{{ column }}, 0) AS {{ column }}
{% endfor %}
{% for word in key %}
    , {{ "found.x" if key | length == 1 else "profiles." ~ word }} AS {{ word }}
{% endfor %}
FROM (
{% if backward %}
    SELECT subset, x, class, {{ total("n") }} AS n, {{ total("members") }} AS members
    FROM ({{ both_sides("subset, x", forward, backward, both_ways) }}) AS sides
    GROUP BY subset, x, class
{% else %}
    {{ both_sides("subset, x", forward, none) }}
{% endif %}
) AS found
LEFT JOIN {{ profiles.rel }} AS own ON own.x = found.x AND own.class = found.class
{% if key | length > 1 %}
JOIN {{ profiles.sides[0].probes }} AS profiles ON profiles.x = found.x
{% endif %}

{# Reads counts taken both ways. Yields each subset's squared error over all unions, each row being left out of its own evidence. #}
{% from "macros/words.sql" import total %}
{% from "ordered/votes.sql" import cuts, vote %}
SELECT subset, {{ total("weight * CAST(floor(power(CAST(%s AS DOUBLE) / %d - inside, 2) * 1048576) AS BIGINT)" % (vote(votes), votes.unit)) }}
FROM (
    SELECT subset, prior, {{ d.unpivot(["inside", "weight", "support", "against"], [(1, "above", "n - 1", "members"), (0, "below", "n", "members - 1")]) }}
    FROM (
        SELECT subset, prior, {{ total("CASE WHEN class >= cut THEN n END") }} AS n, {{ total("CASE WHEN class < cut THEN members END") }} AS members,
            {{ total("CASE WHEN class >= cut THEN weight END") }} AS above, {{ total("CASE WHEN class < cut THEN weight END") }} AS below
        FROM {{ counts.rel }} AS counts CROSS JOIN {{ cuts(votes) }}
        GROUP BY subset, {{ counts.key | join(", ") }}, cut, prior
    ) AS unions
) AS sides
WHERE weight > 0
GROUP BY subset

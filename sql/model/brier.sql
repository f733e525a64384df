{# Reads counts. Yields each subset's leave-one-out Brier score, in whole units: the squared error of the smoothed
   confidences. Unlike the realised loss it has no plateaus. Summed over a granule's rows, it splits by class into
   one term for all the profile's rows and one for those of that class. #}
{% from "macros/words.sql" import total %}
{% macro units(value) %}CAST(floor(({{ value }}) * 1073741824) AS BIGINT){% endmacro %}
SELECT subset, {{ total(
    "profile_rows * %s + weight * %s" % (
        units("n * (n + 2 * prior) / (seen * seen)"),
        units("(%d * prior * prior - 2 * (n + prior) + 1) / (seen * seen) - 2 * (n - 1 + prior) / seen + 1" % classes),
    )
) }}
FROM (
    SELECT *, total - 1 + CAST({{ smoothing }} AS DOUBLE) AS seen, CAST({{ smoothing }} AS DOUBLE) / {{ classes }} AS prior
    FROM {{ counts }} AS counts
) AS smoothed
GROUP BY subset

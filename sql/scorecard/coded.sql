{# Reads values. Yields each row with its code on each axis, as c0, c1, … #}
{% from "scorecard/axis.sql" import code %}
{% from "split/sides.sql" import PLACES %}
SELECT row_no{{ ", " ~ PLACES if placed }}
{% for number, axis in axes %}
    , CAST({{ code(axis, features) }} AS SMALLINT) AS c{{ number }}
{% endfor %}
FROM {{ rows }} AS rows

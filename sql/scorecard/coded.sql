{# Reads values. Yields each row with its code on each axis, as c0, c1, … #}
{% from "scorecard/axis.sql" import code %}
SELECT row_no{{ ", " ~ carried if carried }}
{% for number, axis in axes %}
    , CAST({{ code(axis, features) }} AS SMALLINT) AS c{{ number }}
{% endfor %}
FROM {{ rows }} AS rows

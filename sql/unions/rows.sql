{# Reads cells, coded rows and ranges. Yields each row with the classes that it surely reaches and surely does not pass,
   and the contradictory pairs that it is in. #}
{% from "ordered/votes.sql" import label %}
SELECT id AS {{ id_name | name }}, actual, {{ label("at_least", concepts) }} AS at_least, {{ label("at_most", concepts) }} AS at_most, at_least = at_most AS consistent, contradictions
FROM {{ rows }} AS coded
JOIN {{ ranges }} AS ranges USING ({{ words | join(", ") }}, class)
JOIN (SELECT row_no, {{ id }} AS id, {{ actual }} AS actual FROM {{ cells }} AS cells) AS cells USING (row_no)
ORDER BY row_no

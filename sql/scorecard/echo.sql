{# Reads coded rows. With n the rows that a case has of a class, yields for each class the sums of n, n², and n times all the case's rows. #}
{% from "macros/words.sql" import total %}
SELECT class, {{ total("n") }}, {{ total("n * n") }}, {{ total("n * case_rows") }}
FROM (SELECT class, sum(weight) AS n, sum(sum(weight)) OVER (PARTITION BY case_no) AS case_rows FROM {{ rows }} GROUP BY case_no, class) AS cases
GROUP BY class

{# Reads coded rows. Yields how many of each class end in each branch of a tree. #}
{% from "scorecard/branch.sql" import branch %}
SELECT branch, class, CAST(sum(weight) AS BIGINT) FROM (SELECT {{ branch(tree) }} AS branch, class, weight FROM {{ rows }} AS coded WHERE {{ condition }}) AS branched GROUP BY 1, 2

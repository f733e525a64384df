{# Reads uncovered rows. Yields those that the chosen rules leave uncovered, less the seeds that gave no rule. #}
SELECT * FROM {{ uncovered }} AS uncovered
ANTI JOIN (
{% if coverage %}
    SELECT row_no FROM {{ coverage }} WHERE (rules & {{ chosen }}) <> 0
    UNION ALL
{% endif %}
    SELECT row_no FROM {{ seeds }} WHERE ({{ d.shl(1, "seed") }} & {{ failed }}) <> 0
) AS done USING (row_no)

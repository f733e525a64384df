{# Reads places. Yields how many cases there are, and the latest moment. #}
SELECT count({{ "DISTINCT case_no" if keyed else "*" }}), max(moment) FROM {{ places }}

{# Reads places. Yields each class's rows, and how many of them are held out. #}
SELECT class, count(*), count(CASE WHEN {{ held_out }} THEN 1 END) FROM {{ places }} GROUP BY class

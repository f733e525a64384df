{# Reads agreements. Yields how many of them have each number of matching attributes. #}
SELECT {% for word in range(words) %}{{ d.bit_count("m%d" % word) }}{{ " + " if not loop.last }}{% endfor %}, count(*) FROM {{ agreements }} GROUP BY 1

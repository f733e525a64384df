{# Reads agreements. Yields each probe's evidence by class, and the attributes that its pairs agree on, on average. #}
SELECT x, class, CAST(sum(weight) AS BIGINT) AS weight,
    avg({% for word in range(words) %}{{ d.bit_count("m%d" % word) }}{{ " + " if not loop.last }}{% endfor %}) AS agreeing
FROM {{ agreements }}
GROUP BY x, class

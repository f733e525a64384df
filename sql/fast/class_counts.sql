{# Reads class sums or, if `merged`, those of fast/alike_sums.sql. Yields counts with totals. #}
{% from "definitions/region.sql" import rank %}
{% set low, scaled = 2 ** 31 - 1, " * times" if merged else "" %}
{% macro own(pair) %}CASE class{% for class in range(classes) %} WHEN {{ class }} THEN sum{{ pair }}_{{ class }}{% endfor %} END{% endmacro %}
SELECT subset, {{ key | join(", ") }}, class, total, total AS size, total{{ scaled }} AS profile_rows, top,
    (own0 & {{ low }}) AS n, (own0 & {{ low }}) AS members
{% for pair in pairs %}
    , (own{{ loop.index0 }} & {{ low }}){{ scaled }} AS {{ pair[0] }}
    {% if pair[1:] %}
    , {{ d.shr("own%d" % loop.index0, 31) }}{{ scaled }} AS {{ pair[1] }}
    {% endif %}
{% endfor %}
FROM (
    SELECT *{% for pair in pairs %}, {{ own(loop.index0) }} AS own{{ loop.index0 }}{% endfor %}

    FROM (
        SELECT *,
            ({% for class in range(classes) %}sum0_{{ class }}{{ " + " if not loop.last }}{% endfor %}) & {{ low }} AS total,
            greatest(0{% for class in range(classes) %}, {{ rank("sum0_%d & %d" % (class, low), class, classes) }}{% endfor %}) AS top
        FROM {{ sums }} AS sums
    ) AS granules
    CROSS JOIN (SELECT CAST(id AS SMALLINT) AS class FROM range({{ classes }}) AS classes(id)) AS classes
) AS by_class
WHERE own0 > 0{{ " OR own1 > 0" if pairs[1:] }}

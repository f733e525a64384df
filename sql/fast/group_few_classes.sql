{# Equals fast/group.sql when classes are few: each gets a column, so that one pass gives the granule's totals too.
   A class's weight and its next mark share a sum, 31 bits each. Reads cases. Yields totals. #}
{% from "fast/keyed.sql" import keyed %}
{% from "definitions/region.sql" import rank %}
{% set low = 2 ** 31 %}
{% set pairs = cases.summed | batch(2) | list %}
{% macro own(pair) %}CASE class{% for class in range(classes) %} WHEN {{ class }} THEN sum{{ pair }}_{{ class }}{% endfor %} END{% endmacro %}
{% set sums = [] %}
WITH spread AS (
    SELECT {{ words | join(", ") }}
    {% for pair in pairs %}{% set number = loop.index0 %}{% for class in range(classes) %}
        {% set name = "sum%d_%d" % (number, class) %}{{ sums.append(name) or "" }}
        , CAST(class = {{ class }} AS BIGINT) * ({{ pair | join(" + CAST(%d AS BIGINT) * " % low) }}) AS {{ name }}
    {% endfor %}{% endfor %}
    FROM {{ cases.rel }} AS cases
)
SELECT subset, {{ words | join(", ") }}, class, total, total AS size, total AS profile_rows, top,
    (own0 & {{ low - 1 }}) AS n, (own0 & {{ low - 1 }}) AS members
{% for pair in pairs %}
    , (own{{ loop.index0 }} & {{ low - 1 }}) AS {{ pair[0] }}{{ ", %s AS %s" % (d.shr("own%d" % loop.index0, 31), pair[1]) if pair[1:] }}
{% endfor %}
FROM (
    SELECT *{% for pair in pairs %}, {{ own(loop.index0) }} AS own{{ loop.index0 }}{% endfor %}

    FROM (
        SELECT *,
            ({% for class in range(classes) %}sum0_{{ class }}{{ " + " if not loop.last }}{% endfor %}) & {{ low - 1 }} AS total,
            greatest(0{% for class in range(classes) %}, {{ rank("sum0_%d & %d" % (class, low - 1), class, classes) }}{% endfor %}) AS top
        FROM (
            SELECT subset, {{ words | join(", ") }}{% for name in sums %}, CAST(sum({{ name }}) AS BIGINT) AS {{ name }}{% endfor %}

            FROM {{ keyed("spread", sums, words, subsets) }}
            GROUP BY subset, {{ words | join(", ") }}
        ) AS sums
    ) AS granules
    CROSS JOIN (SELECT CAST(id AS SMALLINT) AS class FROM range({{ classes }}) AS classes(id)) AS classes
) AS by_class
WHERE own0 > 0{{ " OR own1 > 0" if pairs[1:] }}

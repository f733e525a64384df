{# Equals definitions/granule.sql, for searches. Subsets are data, so one short statement scores any batch.
   A search's subsets are much alike, so most pairs match under all of them or under none, and only the others are tried with each.
   Where most of those match too, it is quicker to subtract the ones that do not.
   Reads agreements, and subsets as (number, quorum, their attributes as bits). Yields (subset, x, class, n). #}
{% from "fast/agreement_bits.sql" import enough_agree %}
{% from "macros/words.sql" import inline, total %}
{% set batch = inline(subsets, "subsets(subset, quorum, s%s)" % range(words) | join(", s")) %}
{# Each test is some attributes, as bits, and how many of them must match. #}
{% macro passes(tests, operator, otherwise) -%}
({% for flags, least in tests %}{% for word in flags %}{{ d.bit_count("m%d & %d" % (loop.index0, word)) }}{{ " + " if not loop.last }}{% endfor %} >= {{ least }} {{ operator }} {% endfor %}{{ otherwise }})
{%- endmacro %}
{% set sure, possible = passes(sufficient, "OR", "false"), passes(necessary, "AND", "true") %}
SELECT subset, x, class, {{ total("weight") }} AS n
FROM (
{% if mostly or sufficient %}
    SELECT subset, x, class, weight
    FROM (SELECT x, class, {{ total("weight") }} AS weight FROM {{ agreements }} AS pairs WHERE {{ possible if mostly else sure }} GROUP BY x, class) AS settled
    CROSS JOIN {{ batch }}
    UNION ALL
{% endif %}
    SELECT subset, x, class, {{ "-" if mostly }}weight
    FROM (SELECT * FROM {{ agreements }} AS pairs WHERE {{ possible }} AND NOT {{ sure }}) AS unsettled
    CROSS JOIN {{ batch }}
    WHERE {{ "NOT " if mostly }}({{ enough_agree(words) }})
) AS signed
GROUP BY subset, x, class
HAVING sum(weight) > 0

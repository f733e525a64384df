{# Reads cases. Among pairs that must be told apart but match on a subset, yields the distinct sets of attributes
   on which they match, as bits, from the largest. The other attributes are the pair's discernibility set. #}
{% from "macros/match.sql" import agreement_words, in_granule, unpack %}
WITH codes AS (SELECT * {{ unpack(parts) }} FROM {{ cases.rel }} AS cases)
SELECT * FROM (
    SELECT DISTINCT {{ agreement_words(attributes, bits) }}
    FROM (SELECT * FROM codes WHERE ({% for word in words %}{{ word }} % 65521{{ " + " if not loop.last }}{% endfor %}) % {{ every }} = 0) AS x
    JOIN (SELECT * FROM codes WHERE weight > 0) AS y
        ON {{ in_granule(subset, subset | length) }} AND {{ condition }}
) AS agreements
{% set agreeing = [] %}
{% for word in attributes | batch(bits) %}{{ agreeing.append(d.ones("m%d" % loop.index0)) or "" }}{% endfor %}
WHERE {{ agreeing | join(" + ") }} < {{ attributes | length }}
ORDER BY {{ agreeing | join(" + ") }} DESC{% for _ in agreeing %}, m{{ loop.index0 }}{% endfor %}

LIMIT {{ most }}

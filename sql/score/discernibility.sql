{# Reads cases. Among pairs that must be told apart but match on a subset, yields the distinct sets of attributes
   on which they match, as bits, from the largest. The other attributes are the pair's discernibility set. #}
{% from "fast/agreement_bits.sql" import agreement_words %}
{% from "definitions/match.sql" import in_granule %}
{% from "macros/words.sql" import one_in, unpack %}
{% set attributes = codebook.attributes %}
WITH codes AS (SELECT * {{ unpack(codebook.parts()) }} FROM {{ cases.rel }} AS cases)
SELECT * FROM (
    SELECT DISTINCT {{ agreement_words(attributes, bits) }}
    FROM (SELECT * FROM codes WHERE {{ one_in(codebook.words, every) }}) AS x
    JOIN (SELECT * FROM codes WHERE weight > 0) AS y
        ON {{ in_granule(codebook.of(subset), subset | length) }} AND {{ condition }}
) AS agreements
{% set agreeing = [] %}
{% for word in attributes | batch(bits) %}{{ agreeing.append(d.bit_count("m%d" % loop.index0)) or "" }}{% endfor %}
WHERE {{ agreeing | join(" + ") }} < {{ attributes | length }}
ORDER BY {{ agreeing | join(" + ") }} DESC{% for _ in agreeing %}, m{{ loop.index0 }}{% endfor %}

LIMIT {{ most }}

{# Reads coded rows. Yields, for the target and the rest, their rows, and the mean and variance of each criterion. #}
{% from "fast/bitmap/codes.sql" import probe %}
{% from "macros/words.sql" import unpack %}
SELECT class
{% for part in parts %}
    {% set height = d.bit_count(probe(part)) if part.comparison.on_bits else probe(part) %}
    {% set known = "CASE WHEN %s > 0 THEN %s END" % (part.name, height) if part.gaps else height %}
    , count({{ known }}), avg({{ known }}), var_pop({{ known }})
{% endfor %}
FROM (SELECT class {{ unpack(parts) }} FROM {{ rows }}) AS codes
GROUP BY class
ORDER BY class

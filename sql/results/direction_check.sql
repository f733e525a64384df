{# Reads coded rows. Yields, for the target and the rest, their rows, and the mean and variance of each criterion. #}
{% from "fast/bitmap/codes.sql" import probe %}
{% from "macros/words.sql" import unpack %}
SELECT class
{% for part in parts %}
    {% set height = d.bit_count(probe(part)) if part.comparison.on_bits else probe(part) %}
    {% set known = "CASE WHEN %s > 0 THEN %s END" % (part.name, height) if part.gaps else height %}
    {% set rows_known = "sum(CASE WHEN %s IS NOT NULL THEN weight END)" % known %}
    {% set mean = "sum(CAST(%s AS DOUBLE) * weight) / %s" % (known, rows_known) %}
    , CAST(coalesce({{ rows_known }}, 0) AS BIGINT), {{ mean }}, greatest(sum(power({{ known }}, 2) * weight) / {{ rows_known }} - power({{ mean }}, 2), 0)
{% endfor %}
FROM (SELECT class, weight {{ unpack(parts) }} FROM {{ rows }}) AS codes
GROUP BY class
ORDER BY class

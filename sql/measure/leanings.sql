{# Reads coded rows. Yields, for the target and the rest, their rows, and the mean and variance of each criterion. #}
{% from "bitmap/codes.sql" import probe %}
{% from "macros/match.sql" import unpack %}
SELECT class
{% for part in parts %}
    {% set height = d.ones(probe(part)) if part.test.on_sets else probe(part) %}
    {% set known = "CASE WHEN %s > 0 THEN %s END" % (part.name, height) if part.gaps else height %}
    , count({{ known }}), avg({{ known }}), var_pop({{ known }})
{% endfor %}
FROM (SELECT class {{ unpack(parts) }} FROM {{ rows }}) AS codes
GROUP BY class
ORDER BY class

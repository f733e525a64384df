{# Reads cases. Yields as probes those whose lots lie from `start` to before `end`.
   Those that come `first` have lot 0, and those that come `early` have at most that lot. #}
{% from "score/lots.sql" import columns, with_lots %}
{% set lot = "CASE WHEN %s THEN 0 WHEN %s THEN least(lot, %d) ELSE lot END" % (first or "false", early[0], early[1]) %}
SELECT {{ columns(cases, words) }}
FROM {{ with_lots(cases.rel, cases, words, factors, lots) }}
WHERE {{ lot }} >= {{ start }} AND {{ lot }} < {{ end }}

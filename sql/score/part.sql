{# Reads cases. Yields as probes those whose lots lie from `start` to before `end`. Those that come `first` have lot 0. #}
{% from "score/lots.sql" import columns, with_lots %}
{% set lot = "CASE WHEN %s THEN 0 ELSE lot END" % first if first else "lot" %}
SELECT {{ columns(cases, words) }}
FROM {{ with_lots(cases.rel, cases, words, factors, lots) }}
WHERE {{ lot }} >= {{ start }} AND {{ lot }} < {{ end }}

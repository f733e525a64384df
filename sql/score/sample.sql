{# Reads cases. Yields probes that each stand for about `step` rows. A heavier case is likelier to be drawn, and stands for fewer others. #}
{% from "score/lots.sql" import columns, with_lots %}
{% set times = d.div("%d + %s - 1" % (step, stake), "greatest(%s, 1)" % stake) %}
SELECT {{ columns(cases, words, times) }}
FROM {{ with_lots(cases.rel, cases, words, factors, lots) }}
WHERE lot * {{ times }} < {{ lots }}

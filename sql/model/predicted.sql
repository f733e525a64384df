{# Reads new cells, and their tallies in each view of a model. Yields a line for each row, in input order. #}
{% from "macros/votes.sql" import lines, pooled %}
WITH cases AS (
    SELECT row_no{% for value in leading.values() %}, {{ value }} AS shown{{ loop.index0 }}{% endfor %} FROM {{ cells }} AS cells
), {{ pooled(tallies, smoothing, classes, targeted) }}
{% set shown = {} %}
{% for name in leading %}{{ shown.update({name: "cases.shown%d" % loop.index0}) or "" }}{% endfor %}
{{ lines("cases", "row_no", shown, labels, thresholds, per_class) }}
ORDER BY cases.row_no, labels.class

{# Reads new cells, and their tallies in each view of a model. Yields a line for each row, in input order. #}
{% from "model/votes.sql" import lines, pooled %}
{% set shown = {} %}
WITH cases AS (
    SELECT row_no{% for name, value in leading.items() %}, {{ value }} AS {{ shown.setdefault(name, "shown%d" % loop.index0) }}{% endfor %} FROM {{ cells }} AS cells
), {{ pooled(tallies, votes, concepts) }}
{{ lines("cases", "row_no", shown, concepts, votes, per_class) }}
ORDER BY cases.row_no, labels.class

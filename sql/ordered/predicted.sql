{# Reads new cells, and their tallies in each view of an ordered model. Yields a line for each row, in input order. #}
{% from "ordered/votes.sql" import by_case, by_union, lines, stacked %}
{% set shown, views = {}, tallies | length %}
WITH cases AS (
    SELECT row_no AS id{% for name, value in leading.items() %}, {{ value }} AS {{ shown.setdefault(name, "shown%d" % loop.index0) }}{% endfor %} FROM {{ cells }} AS cells
), {{ by_union(stacked(tallies), "cases", votes, views) }}, {{ by_case(votes, views) }}
{{ lines("cases", shown, concepts, votes, views, per_class) }}
ORDER BY cases.id{{ ", cut" if per_class }}

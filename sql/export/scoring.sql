{# A query that needs no Python. With `evidence` (rows of literals) it scores a table by a model;
   without, the table is its own evidence and it gives the regions. #}
{% from "cells/text.sql" import typed %}
{% from "definitions/match.sql" import in_granule %}
{% from "definitions/two_sided.sql" import both_sides %}
{% from "export/cases.sql" import cases %}
{% from "model/votes.sql" import lines, pooled %}
{% import "ordered/votes.sql" as ordered %}
{% macro matching(codebook) -%}
(
    {% for view in views %}
    SELECT {{ loop.index0 }} AS view_no, x.id, y.class, y.weight AS n
    FROM cases AS x JOIN evidence AS y
    ON {{ in_granule(codebook.of(view.features), view.quorum) }}{{ "\n    UNION ALL" if not loop.last }}
    {% endfor %}
)
{%- endmacro %}
{% set included %}class IS NOT NULL{% for name in types if settings.missing == "drop" %} AND {{ name }} IS NOT NULL{% endfor %}{% endset %}
{{ cases(table, sources, groups, places, features, decision, concepts, none) }}, evidence AS {{ d.once() }}(
{% if evidence is none %}
    SELECT {{ weight }} AS weight, cases.* FROM cases WHERE {{ included }}{{ " AND %s > 0" % weight if weight != "1" }}
{% else %}
    SELECT class, weight{% for name, type in types.items() %}, CAST({{ name }} AS {{ d.type(type) }}) AS {{ name }}{% endfor %}

    FROM (VALUES
    {% for row in evidence %}
        ({{ row[0] }}, {{ row[1] }}{% for cell, type in zip(row[2:], types.values()) %}, {{ typed(cell, type) if type.endswith("]") else "NULL" if cell is none else cell | literal }}{% endfor %}){{ "," if not loop.last }}
    {% endfor %}
    ) AS past(class, weight{% for name in types %}, {{ name }}{% endfor %})
{% endif %}
), found AS (
{{ both_sides("view_no, id", matching(codebook), settings.two_sided and matching(codebook.reversed()), concepts.ordered) }}
{% set shown = {} %}
{% for name, source in leading.items() %}{{ shown.update({name: sources[source]}) or "" }}{% endfor %}
{% if concepts.ordered %}
), {{ ordered.by_union("found", "sqlrough_source", votes, views | length) }}, {{ ordered.by_case(votes, views | length) }}
{{ ordered.lines("sqlrough_source", shown, concepts, votes, views | length) }}
{% else %}
), tallies AS (
    SELECT id, class, sum(n) AS n,
        sum(sum(n)) OVER (PARTITION BY view_no, id) AS total,
        sum(sum(members)) OVER (PARTITION BY view_no, id) AS size,
        CASE WHEN class = min(class) OVER (PARTITION BY view_no, id) THEN 1 ELSE 0 END AS first_row
    FROM found
    GROUP BY view_no, id, class
), {{ pooled(["tallies"], votes, concepts) }}
{{ lines("sqlrough_source", "id", shown, concepts, votes) }}
{% endif %}
{% if evidence is none %}
WHERE sqlrough_source.id IN (SELECT id FROM evidence)
{% endif %}
) AS lines

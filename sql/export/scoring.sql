{# A query that needs no Python. With `evidence` (rows of literals) it scores a table by a model;
   without, the table is its own evidence and it gives the regions. #}
{% from "export/conditions.sql" import enough, matches %}
{% from "export/values.sql" import columns, constant %}
{% from "macros/votes.sql" import lines, pooled %}
{% set names = [] %}
{% for feature in features %}{% set number = loop.index0 %}{% for _ in feature.types %}{{ names.append("f%d_%d" % (number, loop.index0)) or "" }}{% endfor %}{% endfor %}
{% macro joined(view, tests) -%}
    {% set each = [] %}
    {% for number in view.features %}{{ each.append(matches(features[number], number, tests[number], wild)) or "" }}{% endfor %}
    FROM cases AS x JOIN evidence AS y
        ON {{ enough(each, view.quorum) }}
{%- endmacro %}
WITH given AS (
    SELECT {{ class }} AS class{% for value in leading.values() %}, {{ value }} AS shown{{ loop.index0 }}{% endfor %}

{{ columns(features) }}
    FROM {{ table }}
), cases AS (
    SELECT row_number() OVER (ORDER BY class{% for _ in leading %}, shown{{ loop.index0 }}{% endfor %}{% for name in names %}, {{ name }}{% endfor %}) AS id, given.*
    FROM given
{% if evidence is none %}
    WHERE class IS NOT NULL{% for name in names if drop %} AND {{ name }} IS NOT NULL{% endfor %}

), evidence AS (
    SELECT 1 AS weight, cases.* FROM cases
{% else %}
), evidence AS (
    {% set types = features | map(attribute="types") | map("list") | sum(start=[]) %}
    SELECT class, weight{% for name, type in zip(names, types) %}, {{ name if type.endswith("]") else "CAST(%s AS %s) AS %s" % (name, d.type(type), name) }}{% endfor %}

    FROM (VALUES
    {% for row in evidence %}
        ({{ row[0] }}, {{ row[1] }}{% for cell in row[2:] %}, {{ constant(cell, types[loop.index0]) if types[loop.index0].endswith("]") else "NULL" if cell is none else cell | literal }}{% endfor %}){{ "," if not loop.last }}
    {% endfor %}
    ) AS past(class, weight{% for name in names %}, {{ name }}{% endfor %})
{% endif %}
), found AS (
{% for view in views %}
    SELECT {{ loop.index0 }} AS view_no, x.id, y.class, {{ "CASE WHEN y.class = 0 THEN 0 ELSE y.weight END" if backward else "y.weight" }} AS n, y.weight AS members
{{ joined(view, forward) }}
    {% if backward %}
    UNION ALL
    SELECT {{ loop.index0 }}, x.id, y.class, y.weight, 0
{{ joined(view, backward) }}
    WHERE y.class = 0
    {% endif %}
    {{ "UNION ALL" if not loop.last }}
{% endfor %}
), tallies AS (
    SELECT id, class, sum(n) AS n,
        sum(sum(n)) OVER (PARTITION BY view_no, id) AS total,
        sum(sum(members)) OVER (PARTITION BY view_no, id) AS size,
        CASE WHEN class = min(class) OVER (PARTITION BY view_no, id) THEN 1 ELSE 0 END AS first_row
    FROM found
    GROUP BY view_no, id, class
), {{ pooled(["tallies"], smoothing, classes, targeted) }}
{% set shown = {} %}
{% for name in leading %}{{ shown.update({name: "cases.shown%d" % loop.index0}) or "" }}{% endfor %}
{{ lines("cases", "id", shown, labels, thresholds) }}

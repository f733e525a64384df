{# Scoring rows while a card is learnt. `points` has the log-odds in whole units, as a list by granule for each class. #}

{# Each row's odds of several classes, as a list. One join finds a granule's points for them all. #}
{% macro odds_of_classes(rows, points, odds_unit) -%}
{% set odds = [] %}
{% for _ in points %}{{ odds.append("exp(CAST(sum(p%d) AS BIGINT) / %de0)" % (loop.index0, odds_unit)) or "" }}{% endfor %}
(
    SELECT {{ d.broadcast(["by_granule"]) }} row_no, {{ d.array(odds) }} AS odds
    FROM (SELECT row_no, {{ d.unnest("granules") }} AS granule FROM {{ rows }} AS placed) AS cells
    JOIN {{ d.zipped([range(points[0] | length)] + points) }} AS by_granule(granule{% for _ in points %}, p{{ loop.index0 }}{% endfor %}) USING (granule)
    GROUP BY row_no
) AS summed
{%- endmacro %}

{# A FROM clause with a line for each row and class k: its confidence p, and whether that class is the row's `own`.
   Of two classes only the first has a line. #}
{% macro confidences(rows, points, carried, columns, odds_unit, weighted) -%}
{% set kept = (["class"] + ["weight"] * weighted + carried | list) | join(", ") %}
{% if columns == 1 %}
{% set score = d.list_sum(d.each("granules", "g", d.item("points", "g")), "BIGINT") %}
(
    SELECT {{ kept }}, 0 AS k, class = 0 AS own, 1 - 1 / (1 + exp({{ score }} / {{ odds_unit }}e0)) AS p
    FROM (SELECT *, {{ d.integers(points[0]) }} AS points FROM {{ rows }} AS placed) AS placed
)
{%- else %}
(
    SELECT {{ kept }}, k, class = k AS own, {{ d.item("odds", "k") }} / total AS p, {{ d.item("odds", "k") }} = most AS likeliest
    FROM (
        SELECT *, {{ d.unnest(d.integers(range(columns))) }} AS k
        FROM (
            SELECT {{ kept }}, odds, {{ d.list_sum("odds", d.double) }} AS total, {{ d.list_max("odds") }} AS most
            FROM {{ rows }} AS placed JOIN {{ odds_of_classes(rows, points, odds_unit) }} USING (row_no)
        ) AS totals
    ) AS classes
)
{%- endif %} AS confidences
{%- endmacro %}

{# In whole units, for all the rows that a line stands for. #}
{% macro whole(value, unit, weighted=false) %}CAST(floor(({{ value }}) * {{ unit }} + 0.5e0) AS BIGINT){{ " * weight" if weighted }}{% endmacro %}

{% macro loss(columns, unit, weighted) -%}
{{ whole("-ln(greatest(CASE WHEN own THEN p ELSE %s END, 1e-12))" % ("1 - p" if columns == 1 else 1), unit, weighted) }}
{%- endmacro %}

{# The log loss's first and second derivative in a line's log-odds. #}
{% macro derivatives(unit, weighted) -%}
{{ whole("p - CAST(own AS INT)", unit, weighted) }} AS slope, {{ whole("p * (1 - p)", unit, weighted) }} AS curvature
{%- endmacro %}

{# Most classes are all but impossible for most rows, and add nothing to any sum. #}
{% macro matters(columns) %}{{ "own OR p > 1e-5" if columns > 1 else "true" }}{% endmacro %}

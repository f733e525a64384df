{# Scoring rows while a card is learnt. `points` has the log-odds by granule and class, in whole units. #}

{# Each row's odds, as a list. One join finds a granule's points for all classes, which on many rows is quicker than looking up each. #}
{% macro odds_of_classes(rows, points, columns, odds_unit) -%}
{% set odds = [] %}
{% for k in range(columns) %}{{ odds.append("exp(CAST(sum(p%d) AS BIGINT) / %de0)" % (k, odds_unit)) or "" }}{% endfor %}
(
    SELECT {{ d.broadcast(["by_granule"]) }} row_no, {{ d.array(odds) }} AS odds
    FROM (SELECT row_no, {{ d.unnest("granules") }} AS granule FROM {{ rows }} AS placed) AS cells
    JOIN (
        SELECT CAST(id AS INT) AS granule{% for k in range(columns) %}, {{ d.item("points", "id * %d + %d" % (columns, k)) }} AS p{{ k }}{% endfor %}

        FROM (SELECT id, {{ d.integers(points) }} AS points FROM range({{ points | length // columns }}) AS ids(id)) AS listed
    ) AS by_granule USING (granule)
    GROUP BY row_no
) AS summed
{%- endmacro %}

{# A FROM clause with a line for each row and class k: its confidence p, and whether that class is the row's `own`.
   Of two classes only the first has a line. #}
{% macro confidences(rows, points, carried, columns, odds_unit, weighted, by_join) -%}
{% set looked_up = d.each("granules", "g", d.item("points", "g * %d + k" % columns if columns > 1 else "g")) %}
{% set odds = "exp(%s / %de0)" % (d.list_sum(looked_up, "BIGINT"), odds_unit) %}
{% set with_points = "(SELECT *, %s AS points FROM %s AS placed) AS placed" % (d.integers(points), rows) %}
{% set kept = (["class"] + ["weight"] * weighted + carried | list) | join(", ") %}
{% if columns == 1 %}
(SELECT {{ kept }}, 0 AS k, class = 0 AS own, 1 - 1 / (1 + {{ odds }}) AS p FROM {{ with_points }})
{%- else %}
(
    SELECT {{ kept }}, k, class = k AS own, {{ d.item("odds", "k") }} / total AS p, {{ d.item("odds", "k") }} = most AS likeliest
    FROM (
        SELECT *, {{ d.unnest(d.integers(range(columns))) }} AS k
        FROM (
            SELECT *, {{ d.list_sum("odds", d.double) }} AS total, {{ d.list_max("odds") }} AS most
    {% if by_join %}
            FROM (SELECT {{ kept }}, odds FROM {{ rows }} AS placed JOIN {{ odds_of_classes(rows, points, columns, odds_unit) }} USING (row_no)) AS scores
    {% else %}
            FROM (SELECT {{ kept }}, {{ d.each(d.integers(range(columns)), "k", odds) }} AS odds FROM {{ with_points }}) AS scores
    {% endif %}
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

{# Scoring rows while a card is learnt. `points` has the log-odds by granule and class, in whole units. #}

{# A FROM clause with a line for each row and class k: its confidence p, and whether that class is the row's `own`.
   Of two classes only the first has a line. #}
{% macro confidences(rows, points, carried, columns, odds_unit, weighted) -%}
{% set odds = "exp(%s / %de0)" % (d.list_sum(d.each("granules", "g", d.item("points", "g * %d + k" % columns if columns > 1 else "g")), "BIGINT"), odds_unit) %}
{% set rows = "(SELECT *, %s AS points FROM %s AS placed)" % (d.integers(points), rows) %}
{% set kept = (["class"] + ["weight"] * weighted + carried | list) | join(", ") %}
{% if columns == 1 %}
(SELECT {{ kept }}, 0 AS k, class = 0 AS own, 1 - 1 / (1 + {{ odds }}) AS p FROM {{ rows }} AS placed)
{%- else %}
(
    SELECT {{ kept }}, k, class = k AS own, {{ d.item("odds", "k") }} / total AS p, {{ d.item("odds", "k") }} = most AS likeliest
    FROM (
        SELECT *, {{ d.unnest(d.integers(range(columns))) }} AS k
        FROM (
            SELECT *, {{ d.list_sum("odds", d.double) }} AS total, {{ d.list_max("odds") }} AS most
            FROM (SELECT {{ kept }}, {{ d.each(d.integers(range(columns)), "k", odds) }} AS odds FROM {{ rows }} AS placed) AS scores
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

{# An ordered decision. Each union "at least v" has a two-sided confidence: for it speak the rows of v or better that x is as good as,
   and against it the worse rows that are as good as x. `votes` has the smoothing, each union's share of the rows, and the thresholds.
   A view with no evidence votes that share, or 1/2 without smoothing. So a better row never has less confidence, nor a higher union more. #}
{% from "cells/text.sql" import typed %}
{% from "definitions/region.sql" import region, region_name %}
{% from "macros/words.sql" import total %}

{% macro cuts(votes) -%}
(VALUES {% for prior in votes.priors %}({{ loop.index }}, CAST({{ prior }} AS BIGINT)){{ ", " if not loop.last }}{% endfor %}) AS cuts(cut, prior)
{%- endmacro %}

{% macro vote(votes) -%}
{% set smoothing = "CAST('%s' AS %s)" % (votes.smoothing, d.double) %}
coalesce(CAST(floor((CAST(support AS {{ d.double }}) * {{ votes.unit }} + {{ smoothing }} * prior) / nullif(support + against + {{ smoothing }}, 0)) AS BIGINT), prior)
{%- endmacro %}

{# `tallies` has view_no, id, class, n and members, and `cases` an id for each row. Gives common table expressions, of which the last
   has each row's union: the votes that it `won`, its evidence and its verdict. #}
{% macro by_union(tallies, cases, votes, views) -%}
by_view AS (
    SELECT view_no, id, cut, prior, {{ total("CASE WHEN class >= cut THEN n END") }} AS support, {{ total("CASE WHEN class < cut THEN members END") }} AS against
    FROM {{ tallies }} AS tallies CROSS JOIN {{ cuts(votes) }}
    GROUP BY view_no, id, cut, prior
), by_union AS (
    SELECT *, {{ region("won", views, votes) }} AS verdict
    FROM (
        SELECT id, cut, {{ views }} * prior + coalesce(gained, 0) AS won, coalesce(support, 0) AS support, coalesce(against, 0) AS against
        FROM (SELECT id FROM {{ cases }}) AS ids CROSS JOIN {{ cuts(votes) }}
        LEFT JOIN (
            SELECT id, cut, {{ total("%s - prior" % vote(votes)) }} AS gained, {{ total("support") }} AS support, {{ total("against") }} AS against
            FROM by_view GROUP BY id, cut
        ) AS evidence USING (id, cut)
    ) AS unions
)
{%- endmacro %}

{# One more: each row's classes, counted from the worst. Confidence never rises with the union, so they can be counted. #}
{% macro by_case(votes, views) -%}
{% set whole = views * votes.unit %}
by_case AS (
    SELECT id, CAST(count(CASE WHEN verdict = 0 THEN 1 END) AS INT) AS at_least, CAST(count(CASE WHEN verdict < 2 THEN 1 END) AS INT) AS at_most,
        CAST(count(CASE WHEN 2 * won > {{ whole }} THEN 1 END) AS INT) AS class,
        coalesce(min(CASE WHEN 2 * won > {{ whole }} THEN won END), {{ whole }}) - coalesce(max(CASE WHEN 2 * won <= {{ whole }} THEN won END), 0) AS won
    FROM by_union
    GROUP BY id
)
{%- endmacro %}

{% macro label(class, concepts) -%}
CASE {{ class }}{% for each in concepts.labels %} WHEN {{ loop.index0 }} THEN {{ typed(each, concepts.label_type) }}{% endfor %} END
{%- endmacro %}

{# A line for each row of `rows` or, `per_class`, for each row and union. #}
{% macro lines(rows, leading, concepts, votes, views, per_class=false) -%}
{% set confidence = "floor(CAST(won AS %s) / %d * 10000000000 + 0.5) / CAST(10000000000 AS %s) AS confidence" % (d.double, views * votes.unit, d.double) %}
SELECT {% for name, column in leading.items() %}{{ rows }}.{{ column }} AS {{ name | name }}, {% endfor %}

{% if per_class %}
    {{ label("cut", concepts) }} AS at_least, support, against, {{ confidence }}, {{ region_name("verdict") }} AS region
FROM {{ rows }} JOIN by_union ON by_union.id = {{ rows }}.id
{% else %}
    {{ label("by_case.class", concepts) }} AS class, {{ label("at_least", concepts) }} AS at_least, {{ label("at_most", concepts) }} AS at_most,
    {{ confidence }}, {{ region_name("CASE WHEN at_least = at_most THEN 0 ELSE 1 END") }} AS region
FROM {{ rows }} JOIN by_case ON by_case.id = {{ rows }}.id
{% endif %}
{%- endmacro %}

{% macro stacked(tallies) -%}
({% for rel in tallies %}SELECT {{ loop.index0 }} AS view_no, * FROM {{ rel }}{{ " UNION ALL " if not loop.last }}{% endfor %})
{%- endmacro %}

{# Pooling the views of a model. The product and the exported SQL both use these, and so agree.
   A view with evidence gives each class (n + smoothing / classes) / (total + smoothing), and the confidence is the
   mean over those views. Shares are held in whole units of 2^-40, so that sums do not depend on their order. #}
{% from "macros/region.sql" import rank %}
{% from "macros/words.sql" import total %}
{% set UNIT = "1099511627776" %}

{% macro share(n) %}CAST(floor({{ UNIT }} * ({{ n }}) / (total + smoothing)) AS BIGINT){% endmacro %}

{# Each of `tallies` has id, class, n, total, size and first_row. Gives two common table expressions. #}
{% macro pooled(tallies, smoothing, classes, targeted) -%}
by_class AS (
    SELECT id, class, {{ total("n") }} AS n,
        {{ total("CASE WHEN n > 0 THEN %s END" % share("CAST(n AS %s)" % d.double)) }} AS votes,
        {{ total("CASE WHEN first_row = 1 AND total > 0 THEN %s END" % share("smoothing / %d" % classes)) }} AS base,
        {{ total("CASE WHEN total > 0 THEN first_row END") }} AS views,
        {{ total("first_row * total") }} AS total,
        {{ total("first_row * size") }} AS size
    FROM (
    {% for rel in tallies %}
        SELECT id, class, n, total, size, first_row, CAST({{ smoothing }} AS {{ d.double }}) AS smoothing FROM {{ rel }}{{ " UNION ALL" if not loop.last }}
    {% endfor %}
    ) AS pool
    GROUP BY id, class
), by_case AS (
    SELECT id, {{ total("base") }} AS base, {{ total("views") }} AS views, {{ total("total") }} AS total, {{ total("size") }} AS size,
    {% if targeted %}
        0 AS class, {{ total("CASE WHEN class = 0 THEN votes END") }} AS votes
    {% else %}
        {{ classes - 1 }} - max({{ rank("votes", "class", classes) }}) % {{ classes }} AS class, max(votes) AS votes
    {% endif %}
    FROM by_class
    GROUP BY id
)
{%- endmacro %}

{# Rounding down cost each view up to two units, which a confidence of exactly α gets back here. #}
{% macro vote_region(votes, views, thresholds) -%}
CASE WHEN coalesce({{ views }}, 0) = 0 THEN 1
    WHEN {{ votes }} >= {{ views }} * {{ (thresholds.alpha * 2 ** 40) // 1 - 2 }} THEN 0
    WHEN {{ votes }} <= {{ views }} * {{ (thresholds.beta * 2 ** 40) // 1 + (1 if thresholds.beta else 0) }} THEN 2
    ELSE 1 END
{%- endmacro %}

{% macro confidence(votes, views) -%}
floor(CAST({{ votes }} AS {{ d.double }}) / nullif({{ views }}, 0) / {{ UNIT }} * 10000000000 + 0.5) / CAST(10000000000 AS {{ d.double }})
{%- endmacro %}

{# From by_case and by_class to a line for each row of `cases`, or for each row and class. #}
{% macro lines(cases, id, leading, labels, thresholds, per_class=false) -%}
{% from "macros/region.sql" import region_name %}
{% set votes = "(coalesce(by_class.votes, 0) + by_case.base)" %}
SELECT
{% for name, value in leading.items() %}
    {{ value }} AS {{ name | name }},
{% endfor %}
    labels.label AS class,
    coalesce(by_case.size, 0) AS granule,
    coalesce(by_class.n, 0) AS support,
    coalesce(by_case.total, 0) - coalesce(by_class.n, 0) AS against,
    {{ confidence(votes, "by_case.views") }} AS confidence,
    {{ region_name(vote_region(votes, "by_case.views", thresholds)) }} AS region
FROM {{ cases }}
LEFT JOIN by_case ON by_case.id = cases.{{ id }}
{{ "CROSS" if per_class else "LEFT" }} JOIN (VALUES {% for label in labels %}({{ loop.index0 }}, {{ label }}){{ ", " if not loop.last }}{% endfor %}) AS labels(class, label)
{% if not per_class %}
    ON labels.class = by_case.class AND by_case.views > 0
{% endif %}
LEFT JOIN by_class ON by_class.id = cases.{{ id }} AND by_class.class = labels.class
{%- endmacro %}

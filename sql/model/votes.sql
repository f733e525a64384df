{# Pooling the views of a model. The product and the exported SQL both use these, and so agree.
   A view with evidence gives each class (n + smoothing / classes) / (total + smoothing) of its vote, and the confidence
   is the mean over those views. `votes` has the smoothing, the units in a vote, and α and β in those units. #}
{% from "definitions/concept.sql" import labels %}
{% from "definitions/region.sql" import class_of_rank, class_shown, rank, region, region_shown %}
{% from "macros/words.sql" import total %}

{% macro share(n, votes) %}CAST(floor({{ votes.unit }} * ({{ n }}) / (total + smoothing)) AS BIGINT){% endmacro %}

{# Each of `tallies` has id, class, n, total, size and first_row. Gives two common table expressions. #}
{% macro pooled(tallies, votes, concepts) -%}
by_class AS (
    SELECT id, class, {{ total("n") }} AS n,
        {{ total("CASE WHEN n > 0 THEN %s END" % share("CAST(n AS %s)" % d.double, votes)) }} AS votes,
        {{ total("CASE WHEN first_row = 1 AND total > 0 THEN %s END" % share("smoothing / %d" % concepts.classes, votes)) }} AS base,
        {{ total("CASE WHEN total > 0 THEN first_row END") }} AS views,
        {{ total("first_row * total") }} AS total,
        {{ total("first_row * size") }} AS size
    FROM (
    {% for rel in tallies %}
        SELECT id, class, n, total, size, first_row, CAST('{{ votes.smoothing }}' AS {{ d.double }}) AS smoothing FROM {{ rel }}{{ " UNION ALL" if not loop.last }}
    {% endfor %}
    ) AS pool
    GROUP BY id, class
), by_case AS (
    SELECT id, {{ total("base") }} AS base, {{ total("views") }} AS views, {{ total("total") }} AS total, {{ total("size") }} AS size,
    {% if concepts.targeted %}
        0 AS class, {{ total("CASE WHEN class = 0 THEN votes END") }} AS votes
    {% else %}
        {{ class_of_rank("max(%s)" % rank("votes", "class", concepts.classes), concepts.classes) }} AS class, max(votes) AS votes
    {% endif %}
    FROM by_class
    GROUP BY id
)
{%- endmacro %}

{# From by_case and by_class to a line for each row of `rows`, or for each row and class. #}
{% macro lines(rows, id, leading, concepts, votes, per_class=false) -%}
{% set won = "(coalesce(by_class.votes, 0) + by_case.base)" %}
{% set verdict = region(won, "coalesce(by_case.views, 0)", votes) %}
SELECT
{% for name, column in leading.items() %}
    {{ rows }}.{{ column }} AS {{ name | name }},
{% endfor %}
    {{ class_shown("labels.label", verdict, concepts) }},
    coalesce(by_case.size, 0) AS granule,
    coalesce(by_class.n, 0) AS support,
    coalesce(by_case.total, 0) - coalesce(by_class.n, 0) AS against,
    floor(CAST({{ won }} AS {{ d.double }}) / nullif(by_case.views, 0) / {{ votes.unit }} * 10000000000 + 0.5) / CAST(10000000000 AS {{ d.double }}) AS confidence,
    {{ region_shown(verdict, concepts) }}
FROM {{ rows }}
LEFT JOIN by_case ON by_case.id = {{ rows }}.{{ id }}
{{ "CROSS" if per_class else "LEFT" }} JOIN {{ labels(concepts) }}
{% if not per_class %}
    ON labels.class = by_case.class AND by_case.views > 0
{% endif %}
LEFT JOIN by_class ON by_class.id = {{ rows }}.{{ id }} AND by_class.class = labels.class
{%- endmacro %}

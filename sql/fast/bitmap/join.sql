{# The bitmap join, which equals definitions/granule.sql for one slice of the evidence. Yields (subset, x, class, n).
   Each probe meets each block whose zone map allows a match, looks up the block's bitmaps by its keys,
   and combines them: by AND when every attribute must match, else by adding them in lanes a few bits wide,
   where a bias carries into a lane's top bit once the quorum is met. A bit count then gives the matching rows.
   Subsets of a batch share what they have in common, a layer at a time. #}
{% set words = range(layout.words) %}
{% macro looked_up(wanted) %}
    {% for bundle in wanted %}
        {% set n = bundle.number %}
        {% if n in directories %}
    JOIN {{ directories[n] }} AS cell{{ n }} ON cell{{ n }}.k = base + key{{ n }}
    JOIN {{ bundles[n] }} AS {{ bundle.name }} ON {{ bundle.name }}.k = cell{{ n }}.earlier + {{ d.bit_count("cell%d.marks & passed%d" % (n, n)) }}
        {% else %}
    JOIN {{ bundles[n] }} AS {{ bundle.name }} ON {{ bundle.name }}.k = base + key{{ n }}
        {% endif %}
    {% endfor %}
{% endmacro %}
{% macro sent(wanted) %}{{ d.broadcast(wanted | map(attribute="name") | list) }}{% endmacro %}
WITH stage0 AS (
    SELECT {{ d.broadcast(["bases"]) }} * FROM {{ keys }} CROSS JOIN (SELECT *, CAST(block * {{ circuit.stride }} AS INT) AS base FROM {{ blocks }} AS blocks) AS bases
        {% for masks, allowed in zone_map.tests %}
        {{ "WHERE" if loop.first else "AND" }}
            {% if allowed %}
            {% for word, mask in masks %}{{ d.bit_count("needs%d & (lacks%d & %d)" % (word, word, mask)) }}{{ " + " if not loop.last }}{% endfor %} <= {{ allowed }}
            {% else %}
            ({% for word, mask in masks %}(needs{{ word }} & (lacks{{ word }} & {{ mask }})){{ " | " if not loop.last }}{% endfor %}) = 0
            {% endif %}
        {% endfor %}

)
{% for stage in circuit.stages %}
    {% set number = loop.index %}
    {% set later = circuit.stages[number:] | map(attribute="bundles") | sum(start=circuit.last_bundles) %}
, stage{{ number }} AS (
    SELECT * FROM (
        SELECT {{ sent(stage.bundles) }} x, class, unit, base{% for key in later | map(attribute="number") | unique %}, key{{ key }}{{ ", passed%d" % key if key in directories }}{% endfor %}

        {% for w in words %}
            , {{ stage.formula.format(w=w) }} AS staged{{ number }}_{{ w }}
        {% endfor %}
        FROM stage{{ number - 1 }}
        {{ looked_up(stage.bundles) }}
    ) AS so_far
    {% if circuit.operator == "&" %}
    WHERE ({% for w in words %}staged{{ number }}_{{ w }}{{ " | " if not loop.last }}{% endfor %}) <> 0
    {% endif %}
)
{% endfor %}
, layer0 AS (
    SELECT {{ sent(circuit.last_bundles) }} x, class, unit{% for w in words if circuit.stages %}, staged{{ circuit.stages | length }}_{{ w }}{% endfor %}

    {% for bundle in circuit.last_bundles %}{% for column in bundle.columns.values() %}
        {% for w in words %}, {{ column.format(w=w) }}{% endfor %}

    {% endfor %}{% endfor %}
    FROM stage{{ circuit.stages | length }}
    {{ looked_up(circuit.last_bundles) }}
)
{% for layer in circuit.layers %}
, layer{{ loop.index }} AS (
    SELECT *
    {% for column, formula in layer.items() %}{% for w in words %}
        , {{ formula.format(w=w) }} AS {{ column.format(w=w) }}
    {% endfor %}{% endfor %}
    FROM layer{{ loop.index0 }}
)
{% endfor %}
, tallies AS (
    SELECT x, class
    {% for subset, formula in circuit.results.items() %}
        , CAST(sum(unit * (
        {% for w in words %}
            {{ "+ " if not loop.first }}{{ d.bit_count(formula.format(w=w)) }}
        {% endfor %}
        )) AS BIGINT) AS n{{ subset }}
    {% endfor %}
    FROM layer{{ circuit.layers | length }}
    GROUP BY x, class
)
SELECT * FROM (SELECT x, class, {{ d.unpivot(["subset", "n"], circuit.result_columns) }} FROM tallies) AS long
WHERE n > 0

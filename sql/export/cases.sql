{# The first steps of every exported query: from the user's table to `cases`, with a class and the values f0_0, f1_0, … #}
{% import "cells/value.sql" as cells %}
{% from "definitions/concept.sql" import class_of %}
{% from "encode/codes.sql" import binned %}
{% set text = cells.text %}

{% macro refusal(name, shown, problem, type) -%}
{{ d.fail("concat('Column ', %s, ': ', %s, %s)" % (name, shown, (" " ~ problem) | literal), type) }}
{%- endmacro %}

{# A cell that cannot be read stops the query, as it stops predict. #}
{% macro read(spec, accents, cell, name) -%}
{% set parsed = cells.parsed(spec, "word") %}
{% set sure = "coalesce(%s,\n        %s)" % (parsed, refusal(name, "word", spec.problem, spec.type)) if spec.problem else parsed %}
{{ cells.quickly(spec, cell, "\n        " ~ d.let("word", cells.word(spec, cell, accents), "CASE WHEN word IS NOT NULL THEN %s END" % sure)) }}
{%- endmacro %}

{% macro value(spec, part, groups, places) -%}
{% set group, place = places[part] %}
{{ cells.value(part, "read%d[%d]" % (group, place + d.first_place) if groups[group].names[1:] else "read%d" % group) }}
{%- endmacro %}

{# It leaves a bracket open. The steps inside have names that DuckDB 1.4 would otherwise take for the user's table. #}
{% macro cases(table, sources, groups, places, features, decision, concepts, carried) -%}
{% set kept = (carried or ["id"]) | join(", ") %}
WITH sqlrough_source AS {{ d.once() if not carried }}(
    SELECT {{ d.stable_row_id(sources | map("name")) if not carried else "0" }} AS id{% for name, column in sources.items() %}, source.{{ name | name }} AS {{ column }}{% endfor %}

    FROM {{ d.columns(table, sources | list) }} AS source
)
SELECT * FROM (
WITH parsed AS {{ d.unmerged }}(
    -- Each cell is read as the training rows were, whatever the type of its column here.
    SELECT {{ kept }}
{% for group in groups %}
    {% set texts = [] %}
    {% for name in group.names %}{{ texts.append(text(group.spec, sources[name])) or "" }}{% endfor %}
    {% if texts[1:] %}
    , {{ d.each_numbered(d.array(texts), "cell", "\n        " ~ read(group.spec, group.accents, "cell", d.array(group.names | map("literal")) ~ "[place]")) }} AS read{{ loop.index0 }}
    {% else %}
    , {{ d.let("cell", texts[0], read(group.spec, group.accents, "cell", group.names[0] | literal)) }} AS read{{ loop.index0 }}
    {% endif %}
{% endfor %}
    FROM sqlrough_source
), cases AS {{ d.once() if not carried else d.unmerged }}(
    SELECT {{ kept }}, {{ class_of(concepts, value(decision, decision, groups, places), decision.types[0]) if decision else 0 }} AS class
{% for number, spec in features.items() %}
    {% set values = [] %}
    {% for part in spec.parts %}{{ values.append(value(spec, part, groups, places)) or "" }}{% endfor %}
    {% for each in values %}
        {% set final = binned(each, spec.type, spec.cuts) if spec.cuts else each %}
        {% set faults = spec.faults(values) if loop.first else {} %}
        , {% if faults %}CASE{% for wrong, problem in faults.items() %} WHEN {{ wrong }} THEN {{ refusal(spec.name | literal, "concat_ws(', ', %s)" % values | join(", "), problem, spec.types[0]) }}{% endfor %} ELSE {{ final }} END{% else %}{{ final }}{% endif %} AS f{{ number }}_{{ loop.index0 }}
    {% endfor %}
{% endfor %}
    FROM parsed
)
{%- endmacro %}

{# A row's reasons: the tables whose points push furthest toward its decision. A deferred row takes each side in turn. #}

{# A list of at most `most` numbers, each of which holds a table's push and its granule. #}
{% macro reasons(card, pushes, targeted, most) -%}
{% set cells, count = card.starts[-1], pushes | length %}
{% set ranked, strongest_for, strongest_against, both = [], [], [], [] %}
{% for push in pushes %}{{ ranked.append("CAST(%s AS BIGINT) * %d + %d + g%d" % (push, cells, card.starts[loop.index0], loop.index0)) or "" }}{% endfor %}
{% for place in range([most, count] | min) %}
    {% set top, bottom = d.item("ranked", count - 1 - place), d.item("ranked", place) %}
    {{- strongest_for.append("CASE WHEN %s >= %d THEN %s END" % (top, cells, top)) or "" -}}
    {{- strongest_against.append("CASE WHEN %s < 0 THEN %s END" % (bottom, bottom)) or "" -}}
    {{- both.extend([strongest_for[-1], strongest_against[-1]]) or "" -}}
{% endfor %}
{% set chosen %}CASE WHEN verdict = 0 THEN {{ d.array(strongest_for) }}{% if targeted %} WHEN verdict = 2 THEN {{ d.array(strongest_against) }}{% endif %} ELSE {{ d.array(both) }} END{% endset %}
CASE WHEN known THEN {{ d.let("ranked", d.sorted(d.array(ranked)), d.without_nulls(chosen)) if ranked else d.array(["CAST(NULL AS BIGINT)"]) }} END
{%- endmacro %}

{% macro reason(card, pushed) -%}
{% set cells = card.starts[-1] or 1 %}
{% set cell = "(%s %% %d + %d) %% %d" % (pushed, cells, cells, cells) %}
{{ d.item(d.array((card.wordings() or [""]) | map("literal")), cell) }}
    || CASE WHEN {{ pushed }} < 0 THEN ' (' ELSE ' (+' END || CAST({{ d.div("%s - %s" % (pushed, cell), cells) }} AS {{ d.text }}) || ')'
{%- endmacro %}

{# Conditions on places. A `span` of time starts and ends after so many rows.
   A case that has rows on both sides of its start can serve only one side, and its place says which. #}
{% set PLACES = "class, weight, case_no, lot, place, moment, first_moment, last_moment" %}
{% set LOTS = 2 ** 31 - 1 %}

{% macro learnt(turn, folds, span) -%}
{% set other = "place %% %d <> %d" % (folds, turn) %}
{{ "moment < %d AND (last_moment < %d OR %s)" % (span[0], span[0], other) if span else other }}
{%- endmacro %}

{% macro held_out(turn, folds, span) -%}
{% set own = "place %% %d = %d" % (folds, turn) %}
{{ "moment >= %d AND moment < %d AND (first_moment >= %d OR %s)" % (span[0], span[1], span[0], own) if span else own }}
{%- endmacro %}

{% macro one_in(condition, rows) %}({{ condition }}) AND lot % {{ rows }} = 0{% endmacro %}

{% macro sample(share, by_class) -%}
(lot < {{ (share * LOTS) | int }}{% for label, own in by_class.items() %} OR class = {{ label }} AND lot < {{ (own * LOTS) | int }}{% endfor %})
{%- endmacro %}

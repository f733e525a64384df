{# The concepts: each class of the decision or, with a target, the one set of rows that it names. #}
{% from "cells/text.sql" import position, typed %}

{# A row's class, counted from 0. With a target, 0 is inside it and 1 the rest. #}
{% macro class_of(concepts, value, type) -%}
{% if concepts.cut %}
    {% set bound = typed(*concepts.cut) if concepts.cut[1] else concepts.cut[0] %}
CASE WHEN {{ value }} {{ "<=" if concepts.downward else ">=" }} {{ bound }} THEN 0 WHEN {{ value }} IS NOT NULL THEN 1 END
{%- elif concepts.targeted -%}
CASE WHEN {{ value }} = {{ typed(concepts.texts[0], type) }} THEN 0 WHEN {{ value }} IS NOT NULL THEN 1 END
{%- else %}{{ position(value, concepts.texts, type) }}{% endif %}
{%- endmacro %}

{# The concepts as a table of their numbers and labels. #}
{% macro labels(concepts, alias="labels") -%}
(VALUES {% for label in concepts.labels %}({{ loop.index0 }}, {{ typed(label, concepts.label_type) }}){{ ", " if not loop.last }}{% endfor %}) AS {{ alias }}(class, label)
{%- endmacro %}

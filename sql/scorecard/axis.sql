{# Where a row lies on an axis. Code 0 is a missing value. Then come any special values and the ranges, or else any other label (1) and the groups of labels. #}
{% from "cells/text.sql" import typed %}

{% macro constant(text, type) -%}
{% if type == "VARCHAR" %}{{ text | literal }}
{%- elif type in ("DOUBLE", "INTEGER") and text is like("-?\\d{1,9}(\\.\\d{1,6})?") %}{{ text.removesuffix(".0") }}
{%- else %}{{ typed(text, type) }}{% endif %}
{%- endmacro %}

{% macro among(value, labels, type) %}{{ value }} IN ({% for label in labels %}{{ constant(label, type) }}{{ ", " if not loop.last }}{% endfor %}){% endmacro %}

{# The end of a CASE. Many cuts are halved, as in a binary search. #}
{% macro ranges(value, cuts, type, first) -%}
{% set half = cuts | length // 2 %}
{% if cuts[12:] %} WHEN {{ value }} < {{ constant(cuts[half], type) }} THEN CASE{{ ranges(value, cuts[:half], type, first) }}{{ ranges(value, cuts[half + 1:], type, first + half + 1) }}
{%- else %}{% for cut in cuts %} WHEN {{ value }} < {{ constant(cut, type) }} THEN {{ first + loop.index0 }}{% endfor %} ELSE {{ first + cuts | length }} END{% endif %}
{%- endmacro %}

{% macro code(axis, features) %}{{ code_of(axis, "f%d_%d" % (axis.feature, axis.part), features[axis.feature].types[axis.part]) }}{% endmacro %}

{% macro code_of(axis, value, type) -%}
CASE WHEN {{ value }} IS NULL THEN 0
{%- for each in axis.special %} WHEN {{ value }} = {{ constant(each, type) }} THEN {{ loop.index }}{% endfor %}
{%- if axis.element is not none %} WHEN {{ d.contains_all(value, typed([axis.element], type)) }} THEN {{ axis.size - 1 }} ELSE 1 END
{%- elif axis.ordered %}{{ ranges(value, axis.cuts, type, axis.first) }}
{%- elif axis.groups[30:] and type == "VARCHAR" %}
    {% set codes = {} %}
    {% for group in axis.groups %}{{ codes.update({}.fromkeys(group, (loop.index0 + 2) | string)) or "" }}{% endfor %}
 ELSE coalesce(CAST({{ d.look_up(value, codes) }} AS INT), 1) END
{%- else %}{% for group in axis.groups %} WHEN {{ among(value, group, type) }} THEN {{ loop.index0 + 2 }}{% endfor %} ELSE 1 END{% endif %}
{%- endmacro %}

{# The number of a granule, from the columns that have its codes. #}
{% macro granule(axes, names) -%}
{{ "(" * (axes | length - 1) }}{% for axis in axes %}{{ names[axis] if loop.first else " * %d + %s)" % (axis.size, names[axis]) }}{% else %}0{% endfor %}
{%- endmacro %}

{# Whether a row has one of some codes. #}
{% macro has_code(axis, features, codes) -%}
{% set narrow = axis.narrowed(codes) %}
({{ code(narrow[0], features) }} IN ({{ narrow[1] | join(", ") }}))
{%- endmacro %}

{# From a column of the user's own table to a feature's value, in SQL that stands alone. #}

{% from "macros/text.sql" import inside, likeness %}
{% macro constant(text, type) -%}
{% if text is none %}CAST(NULL AS {{ d.type(type) }})
{%- elif type.endswith("]") %}{{ d.array(text) }}
{%- else %}CAST({{ text | literal }} AS {{ d.type(type) }}){% endif %}
{%- endmacro %}

{# A column that was text when the model was made may be text or typed here. #}
{% macro word(name, origin) -%}
{% set text = "trim(CAST(%s AS %s))" % (name | name, d.text) %}
CASE WHEN {{ text }} NOT IN ({{ origin.marks | map("literal") | join(", ") }})
{%- if origin.worded_gaps %} AND lower({{ text }}) NOT IN ('na', 'n/a', 'nan', 'null'){% endif %} THEN {{ text }} END
{%- endmacro %}


{% macro value(origin, place) -%}
{% set name, type = origin.names[place if origin.names | length > 1 else 0], origin.types[place] %}
{% set text = word(name, origin) %}
{% if origin.order %}
    {%- set label = "lower(%s)" % text if origin.fold_case else text -%}
    {% if origin.numbered %}CASE CAST({{ text }} AS {{ d.double }}){% else %}CASE {{ label }}{% endif %}
    {%- for each in origin.order %} WHEN {{ each if origin.numbered else (each | lower if origin.fold_case else each) | literal }} THEN {{ loop.index0 }}{% endfor %} END
{%- elif type.endswith("]") and origin.stored == "list" %}{{ d.text_array(name | name) }}
{%- elif type.endswith("]") %}{{ d.pieces(text if origin.split else inside(text), origin.split or ",") }}
{%- elif origin.members %}({{ name | name }}).{{ origin.members[place] | name }}
{%- elif origin.types | length > origin.names | length %}CAST(trim(split_part({{ inside(text) }}, ',', {{ place + 1 }})) AS {{ d.double }})
{%- elif type == "VARCHAR" %}{{ likeness(text) if origin.fold_case else text }}
{%- else %}
    {%- set typed = "CAST(%s AS %s)" % (text, d.type(type)) if origin.stored == "text" else name | name -%}
    {%- set known = "nullif(%s, CAST('NaN' AS %s))" % (typed, d.type(type)) if origin.stored == "float" else typed -%}
    {% if origin.numeric_marks and type not in ("DATE", "TIME", "TIMESTAMP", "BOOLEAN") %}CASE WHEN {{ known }} NOT IN ({{ origin.numeric_marks | join(", ") }}) THEN {{ known }} END{% else %}{{ known }}{% endif %}
{%- endif %}
{%- endmacro %}

{% macro columns(features) %}
{% from "macros/codes.sql" import binned %}
{% for feature in features %}{% set number = loop.index0 %}{% for type in feature.types %}
    {% set raw = value(feature.origin, loop.index0) %}
        , {{ binned({"sql": raw, "type": d.type(feature.origin.types[0])}, feature.bins) if feature.bins else raw }} AS f{{ number }}_{{ loop.index0 }}
{% endfor %}{% endfor %}
{% endmacro %}

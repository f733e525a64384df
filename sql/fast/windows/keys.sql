{# A row's place: the codes e0, e1, … that must be the same, and the one or two, v and u, on which higher is better. #}
{% import "fast/bitmap/codes.sql" as codes %}

{% macro same(equal, known) %}{% for _ in equal + known %}e{{ loop.index0 }}, {% endfor %}{% endmacro %}
{% macro keys(equal, known, ordered) %}{{ same(equal, known) }}v{{ ", u" if ordered[1:] }}{% endmacro %}

{% macro place(equal, known, ordered, role) -%}
{% for code in equal | map(attribute="name") | list + known | map("wrapped", codes.known) | list %}{{ code }} AS e{{ loop.index0 }}, {% endfor %}
{% for part in ordered %}{{ codes[role](part) }} AS {{ "vu"[loop.index0] }}{{ ", " if not loop.last }}{% endfor %}
{%- endmacro %}

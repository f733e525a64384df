{# Two-sided confidence. Against x speak the rows outside the target that are at least as good as it, which its granule has.
   For x speak the target's rows that x is at least as good as, which are found backward, with x and y changing places. #}

{# Both sides have `keys`, class and n. Yields those and `members`, the rows of the granule. With `every_class`, all evidence is found backward. #}
{% macro both_sides(keys, forward, backward, every_class=false) -%}
SELECT {{ keys }}, class, {{ "0" if every_class else "CASE WHEN class = 0 THEN 0 ELSE n END" if backward else "n" }} AS n, n AS members FROM {{ forward }} AS forward
{% if backward %}
UNION ALL
SELECT {{ keys }}, class, n, 0 FROM {{ backward }} AS backward{{ " WHERE class = 0" if not every_class }}
{% endif %}
{%- endmacro %}

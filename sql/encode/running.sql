{# A histogram's rows with `so_far`, the sum of an amount up to and including each value. One that is `in_parts` needs no sort of the whole. #}
{% macro running(rows, amount, in_parts) -%}
{% set own = "sum(%s) OVER (%sORDER BY value ROWS UNBOUNDED PRECEDING)" % (amount, "PARTITION BY part " if in_parts else "") %}
(SELECT value, n, CAST({{ "row_number() OVER (ORDER BY value)" if amount == 1 and not in_parts else own }}{{ " + earlier" if in_parts }} AS BIGINT) AS so_far FROM {{ rows }} AS histogram
{% if in_parts %}
    JOIN (SELECT part, sum(sum({{ amount }})) OVER (ORDER BY part) - sum({{ amount }}) AS earlier FROM {{ rows }} AS histogram GROUP BY part) AS parts USING (part)
{% endif %}
) AS running
{%- endmacro %}

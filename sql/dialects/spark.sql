{# Where Spark's spelling of the counting templates differs from DuckDB's. #}
{% set text = "STRING" %}
{% macro div(a, b) %}(({{ a }}) div ({{ b }})){% endmacro %}
{% macro shl(a, bits, type="BIGINT") %}shiftleft(CAST({{ a }} AS {{ type }}), CAST({{ bits }} AS INT)){% endmacro %}
{% macro shr(a, bits) %}shiftright({{ a }}, CAST({{ bits }} AS INT)){% endmacro %}
{% macro xor(a, b) %}(({{ a }}) ^ ({{ b }})){% endmacro %}
{% macro row_id() %}monotonically_increasing_id(){% endmacro %}
{% macro quantiles(value, shares) %}percentile_approx({{ value }}, array({{ shares | join(", ") }})){% endmacro %}
{% macro once() %}{% endmacro %}

{% macro unpivot(names, tuples) %}
stack({{ tuples | length }}{% for tuple in tuples %}, {{ tuple | join(", ") }}{% endfor %}) AS ({{ names | join(", ") }})
{% endmacro %}

{# Where Spark differs from DuckDB, in the counting templates and in exported SQL. #}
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

{% macro type(name) %}{{ {"VARCHAR": "STRING", "VARCHAR[]": "ARRAY<STRING>", "TIME": "STRING", "TIMESTAMP": "TIMESTAMP_NTZ", "TIMESTAMP WITH TIME ZONE": "TIMESTAMP"}.get(name, name) }}{% endmacro %}
{% macro array(texts) %}CAST(array({{ texts | map("literal") | join(", ") }}) AS ARRAY<STRING>){% endmacro %}
{% macro text_array(list) %}CAST({{ list }} AS ARRAY<STRING>){% endmacro %}
{% macro holds(whole, part) %}size(array_except({{ part }}, {{ whole }})) = 0{% endmacro %}
{% macro pieces(text, mark) %}array_remove(transform(split({{ text }}, {{ ("\\Q" ~ mark ~ "\\E") | literal }}), e -> trim(e)), ''){% endmacro %}

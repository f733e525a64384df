{# Where Spark differs from DuckDB. #}
{% set text = "STRING" %}
{% macro div(a, b) %}(({{ a }}) div ({{ b }})){% endmacro %}
{% macro shl(a, bits, type="BIGINT") %}shiftleft(CAST({{ a }} AS {{ type }}), CAST({{ bits }} AS INT)){% endmacro %}
{% macro shr(a, bits) %}shiftright({{ a }}, CAST({{ bits }} AS INT)){% endmacro %}
{% macro xor(a, b) %}(({{ a }}) ^ ({{ b }})){% endmacro %}
{% macro row_id() %}monotonically_increasing_id(){% endmacro %}
{% macro quantiles(value, shares) %}percentile_approx({{ value }}, array({{ shares | join(", ") }})){% endmacro %}
{% macro once() %}{% endmacro %}

{% macro numbers(rows) %}(VALUES {% for row in rows %}({{ row | join(", ") }}){{ ", " if not loop.last }}{% endfor %}){% endmacro %}

{% macro unpivot(names, tuples) %}
stack({{ tuples | length }}{% for tuple in tuples %}, {{ tuple | join(", ") }}{% endfor %}) AS ({{ names | join(", ") }})
{% endmacro %}

{% macro type(name) %}{{ {"VARCHAR": "STRING", "VARCHAR[]": "ARRAY<STRING>", "TIME": "STRING", "TIMESTAMP": "TIMESTAMP_NTZ", "TIMESTAMP WITH TIME ZONE": "TIMESTAMP"}.get(name, name) }}{% endmacro %}
{% macro array(texts) %}CAST(array({{ texts | map("literal") | join(", ") }}) AS ARRAY<STRING>){% endmacro %}
{% macro text_array(list) %}CAST({{ list }} AS ARRAY<STRING>){% endmacro %}
{% macro holds(whole, part) %}size(array_except({{ part }}, {{ whole }})) = 0{% endmacro %}
{% macro pieces(text, mark) %}array_remove(transform(split({{ text }}, {{ ("\\Q" ~ mark ~ "\\E") | literal }}), e -> trim(e)), ''){% endmacro %}

{% macro side_by_side(key) %}DISTRIBUTE BY {{ key }} SORT BY{% endmacro %}
{% set windows_are_cheap = true %}
{# A table may be sent to every executor only if it is small by construction, or its rows were counted. #}
{% macro broadcast(aliases, rows=0) %}{% if aliases and rows <= 1000000 %}/*+ BROADCAST({{ aliases | join(", ") }}) */{% endif %}{% endmacro %}

{% macro fits(text, pattern) %}({{ text }} RLIKE {{ ("\\A(?:" ~ pattern ~ ")\\z") | literal }}){% endmacro %}
{% macro swap(text, pattern, by) %}regexp_replace({{ text }}, {{ pattern | literal }}, {{ by | literal }}){% endmacro %}
{# The reader has done it already. #}
{% macro compose(text) %}{{ text }}{% endmacro %}
{% macro split(text, mark) %}split({{ text }}, {{ ("\\Q" ~ mark ~ "\\E") | literal }}){% endmacro %}
{% macro unnest(list) %}explode({{ list }}){% endmacro %}
{% macro each(list, body) %}transform({{ list }}, e -> {{ body }}){% endmacro %}
{% macro as_set(list) %}array_sort(array_distinct(filter({{ list }}, e -> e <> ''))){% endmacro %}
{% macro iso_moment(text) %}CAST(try_cast({{ text }} AS TIMESTAMP) AS TIMESTAMP_NTZ){% endmacro %}
{# Spark would not read 12.0 as a whole number. #}
{% macro parse(text, type) %}try_cast({{ text if type == "DOUBLE" else "try_cast(%s AS DECIMAL(38,0))" % text }} AS {{ type }}){% endmacro %}

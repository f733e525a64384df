{# Where Spark differs from DuckDB. #}
{% set text = "STRING" %}
{% macro div(a, b) %}(({{ a }}) div ({{ b }})){% endmacro %}
{% macro shl(a, bits, type="BIGINT") %}shiftleft(CAST({{ a }} AS {{ type }}), CAST({{ bits }} AS INT)){% endmacro %}
{% macro shr(a, bits) %}shiftright({{ a }}, CAST({{ bits }} AS INT)){% endmacro %}
{% macro xor(a, b) %}(({{ a }}) ^ ({{ b }})){% endmacro %}
{% macro row_id() %}monotonically_increasing_id(){% endmacro %}
{% macro quantiles(value, shares) %}percentile_approx({{ value }}, array({{ shares | join(", ") }})){% endmacro %}
{% macro once() %}{% endmacro %}

{% macro zipped(columns) %}(SELECT inline(arrays_zip({{ columns | map("wrapped", d.integers) | join(", ") }}))){% endmacro %}
{% macro numbers(rows) %}(VALUES {% for row in rows %}({{ row | join(", ") }}){{ ", " if not loop.last }}{% endfor %}){% endmacro %}

{% macro unpivot(names, tuples) %}
stack({{ tuples | length }}{% for tuple in tuples %}, {{ tuple | join(", ") }}{% endfor %}) AS ({{ names | join(", ") }})
{% endmacro %}

{% macro side_by_side(key) %}DISTRIBUTE BY {{ key }} SORT BY{% endmacro %}
{% set windows_are_cheap = true %}
{# A table may be sent to every executor only if it is small by construction, or its rows were counted. #}
{% macro broadcast(aliases, rows=0) %}{% if aliases and rows <= 1000000 %}/*+ BROADCAST({{ aliases | join(", ") }}) */{% endif %}{% endmacro %}

{% macro regexp_match(text, pattern) %}({{ text }} RLIKE {{ ("\\A(?:" ~ pattern ~ ")\\z") | literal }}){% endmacro %}
{% macro regexp_replace(text, pattern, by) %}regexp_replace({{ text }}, {{ pattern | literal }}, {{ by | replace("\\", "$") | literal }}){% endmacro %}
{% macro lower(text, ascii) %}lower(replace({{ text }}, 'İ', 'i')){% endmacro %}
{# Its SQL cannot compose accents. Our reader has done it already, and exported SQL replaces those that the labels have. #}
{% macro compose(text, accents) -%}
{% if accents %}aggregate(array({% for pair in accents %}{{ array(pair | map("literal")) }}{{ ", " if not loop.last }}{% endfor %}), {{ text }}, (so_far, pair) -> replace(so_far, pair[0], pair[1]))
{%- else %}{{ text }}{% endif %}
{%- endmacro %}

{% macro array(items) %}array({{ items | join(", ") }}){% endmacro %}
{% set first_place = 0 %}
{% macro split(text, mark) %}split({{ text }}, {{ ("\\Q" ~ mark ~ "\\E") | literal }}){% endmacro %}
{% macro unnest(list) %}explode({{ list }}){% endmacro %}
{% macro each(list, name, body) %}transform({{ list }}, {{ name }} -> {{ body }}){% endmacro %}
{% macro each_numbered(list, name, body) %}transform({{ list }}, ({{ name }}, place) -> {{ body }}){% endmacro %}
{% macro as_set(list) %}array_sort(array_distinct(filter({{ list }}, e -> e <> ''))){% endmacro %}
{% macro contains_all(whole, part) %}(size(array_except({{ part }}, {{ whole }})) = 0){% endmacro %}
{% macro look_up(key, found) %}try_element_at(map({{ found.items() | sum(start=()) | map("literal") | join(", ") }}), {{ key }}){% endmacro %}
{% macro fail(message, type) %}raise_error({{ message }}){% endmacro %}

{% macro as_json(cell) -%}
to_json(named_struct('v', {{ cell }}), map('timeZone', 'UTC', 'ignoreNullFields', 'false', 'timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS', 'timestampNTZFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS'))
{%- endmacro %}
{% macro microseconds(time) %}timestampdiff(MICROSECOND, TIMESTAMP_NTZ '1970-01-01 00:00:00', CAST({{ time }} AS TIMESTAMP_NTZ)){% endmacro %}
{% macro moment_text(cell) %}get_json_object({{ as_json(cell) }}, '$.v'){% endmacro %}
{% macro list_text(cell) -%}
CASE WHEN typeof({{ cell }}) LIKE 'array%'
    THEN chr(31) || array_join(from_json({{ as_json(cell) }}, 'v array<string>').v, chr(31)) ELSE {{ d.as_text(cell) }} END
{%- endmacro %}
{% macro stable_row_id(columns) %}row_number() OVER (ORDER BY {{ columns | join(", ") }}){% endmacro %}

{% macro integers(numbers) %}CAST(split('{{ numbers | join(",") }}', ',') AS ARRAY<INT>){% endmacro %}
{% macro item(list, place) %}get({{ list }}, CAST({{ place }} AS INT)){% endmacro %}
{% macro below(count) %}sequence(0, {{ count }} - 1){% endmacro %}
{% macro all_but(columns) %}* EXCEPT ({{ columns | join(", ") }}){% endmacro %}
{% macro joined(list) %}array_join({{ list }}, ','){% endmacro %}
{% macro sorted(list) %}sort_array({{ list }}){% endmacro %}
{% macro without_nulls(list) %}filter({{ list }}, e -> e IS NOT NULL){% endmacro %}
{% macro list_sum(list, type) %}aggregate({{ list }}, CAST(0 AS {{ type }}), (so_far, e) -> so_far + e){% endmacro %}
{% macro list_max(list) %}array_max({{ list }}){% endmacro %}
{% macro place_in(list, value) %}(array_position({{ list }}, {{ value }}) - 1){% endmacro %}
{% macro digest(text) %}CAST(conv(substr(md5({{ text }}), 1, 15), 16, 10) AS BIGINT){% endmacro %}

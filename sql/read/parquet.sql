{# Parquet files as one table function, and each file's number of rows. #}
{% macro files(paths) %}[{{ paths | map("literal") | join(", ") }}]{% endmacro %}

{% macro scan(paths, hive) %}
read_parquet({{ files(paths) }}, union_by_name = true, hive_partitioning = {{ hive | lower }})
{%- endmacro %}

{% macro sizes(paths) %}
SELECT num_rows FROM parquet_file_metadata({{ files(paths) }}) ORDER BY file_name
{% endmacro %}

{% macro pandas_notes(paths) %}
SELECT decode(value) FROM parquet_kv_metadata({{ files(paths[:1]) }}) WHERE key = 'pandas'
{% endmacro %}

{% macro row_no(starts) %}{{ starts }}[CAST(file_index AS BIGINT) + 1] + file_row_number + 1{% endmacro %}

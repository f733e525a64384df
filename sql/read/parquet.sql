{# Parquet files as one table function, and each file's number of rows. #}
{% macro files(paths) %}[{{ paths | map("literal") | join(", ") }}]{% endmacro %}

{% macro scan(paths, named=false) %}
read_parquet({{ files(paths) }}, union_by_name = true, hive_partitioning = false{{ ", filename = 'the path of the file'" if named }})
{%- endmacro %}

{% macro sizes(paths) %}
SELECT num_rows FROM parquet_file_metadata({{ files(paths) }}) ORDER BY file_name
{% endmacro %}

{% macro pandas_notes(paths) %}
SELECT decode(value) FROM parquet_kv_metadata({{ files(paths[:1]) }}) WHERE key = 'pandas'
{% endmacro %}

{# Old writers took the least and greatest decimal by their bytes, which is wrong, and DuckDB would rely on that. #}
{% macro old_statistics(paths) %}
SELECT 1 FROM parquet_metadata({{ files(paths) }})
WHERE type LIKE '%BYTE_ARRAY' AND stats_min IS NOT NULL AND stats_min_value IS NULL LIMIT 1
{% endmacro %}

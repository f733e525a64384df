{# A model file is Parquet: any evidence as rows, and all else as JSON in its metadata. #}
{% macro write(evidence, path, document, checksum) %}
COPY ({{ "FROM %s" % evidence if evidence else "SELECT 0 AS class WHERE false" }}) TO {{ path | literal }} (FORMAT parquet, KV_METADATA {sqlrough: {{ document | literal }}, checksum: {{ checksum | literal }}})
{% endmacro %}

{% macro document(path) %}
SELECT value FROM parquet_kv_metadata({{ path | literal }}) WHERE key = 'sqlrough'
{% endmacro %}

{% macro evidence(path) %}
SELECT -row_number() OVER () AS row_no, * FROM read_parquet({{ path | literal }}, hive_partitioning = false)
{% endmacro %}

{% macro both(evidence, cases) %}SELECT * FROM {{ evidence }} UNION ALL SELECT * FROM {{ cases }}{% endmacro %}

{# Statements that write a result out of the private database. #}

{% macro copy(result, path, options) %}
COPY (SELECT * FROM {{ result }}) TO {{ path | literal }} ({{ options }}, USE_TMP_FILE false)
{% endmacro %}

{% macro keep_order(keep) %}SET preserve_insertion_order = {{ keep | lower }}{% endmacro %}

{% macro attach(path) %}ATTACH {{ path | literal }} AS destination (TYPE duckdb){% endmacro %}

{% macro create(parts, result, overwrite) %}
CREATE {{ "OR REPLACE " if overwrite }}TABLE {{ parts | map("name") | join(".") }} AS SELECT * FROM {{ result }}
{% endmacro %}

{% macro any_formula(id, formula, harmless) %}
{{ d.regexp_match("CAST(%s AS %s)" % (id, d.text), formula) }} AND NOT {{ d.regexp_match("CAST(%s AS %s)" % (id, d.text), harmless) }}
{% endmacro %}

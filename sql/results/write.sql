{# Statements that write a result out of the private database. #}

{% macro copy(result, path, options) %}
COPY (SELECT * FROM {{ result }}) TO {{ path | literal }} ({{ options }}, USE_TMP_FILE false)
{% endmacro %}

{% macro keep_order(keep) %}SET preserve_insertion_order = {{ keep | lower }}{% endmacro %}

{% macro attach(path) %}ATTACH {{ path | literal }} AS destination (TYPE duckdb){% endmacro %}

{% macro create(parts, result, overwrite) %}
CREATE {{ "OR REPLACE " if overwrite }}TABLE {{ parts | map("name") | join(".") }} AS SELECT * FROM {{ result }}
{% endmacro %}

{# For each decimal or date column, whether some value would not survive as such a `number`, or is an infinite date. #}
{% macro changed_by(result, types, number) %}
SELECT {% for name, type in types.items() %}{% set cell = name | name %}
    bool_or({{ "isinf(%s)" % cell if type == "DATE" else "try_cast(CAST(try_cast(%s AS %s) AS VARCHAR) AS %s) IS DISTINCT FROM %s" % (cell, number, type, cell) }}){{ "," if not loop.last }}
{% endfor %}
FROM {{ result }} AS result
{% endmacro %}

{% macro any_formula(id, formula, harmless) %}
{{ d.regexp_match("CAST(%s AS %s)" % (id, d.text), formula) }} AND NOT {{ d.regexp_match("CAST(%s AS %s)" % (id, d.text), harmless) }}
{% endmacro %}

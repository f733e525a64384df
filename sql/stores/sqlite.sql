{# What we ask of SQLite. `source` is a table's name or a subquery. #}
{% macro wait_for_locks() %}PRAGMA busy_timeout = 5000{% endmacro %}
{% macro page_size() %}PRAGMA page_size{% endmacro %}

{% macro tables(named) %}
SELECT name FROM (SELECT name, type FROM sqlite_master UNION ALL SELECT name, type FROM sqlite_temp_master)
WHERE type IN ('table', 'view') AND {{ "name = ? COLLATE NOCASE" if named else "substr(name, 1, 7) <> 'sqlite_'" }}
ORDER BY name
{% endmacro %}

{% macro booleans() %}SELECT name FROM pragma_table_info(?) WHERE type LIKE 'bool%'{% endmacro %}

{# For each column, the widest sort of value that it holds: 1 for 0 and 1, 2 for whole numbers, 3 for others, 4 for text.
   An imported CSV has '' where a number is missing. #}
{% macro types(source, names) %}
SELECT
{% for name in names %}
    max(CASE typeof({{ name }}) WHEN 'integer' THEN 2 - ({{ name }} BETWEEN 0 AND 1) WHEN 'real' THEN 3 WHEN 'null' THEN 0
        ELSE 4 * ({{ name }} <> '') END) AS c{{ loop.index0 }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ source }} AS source
{% endmacro %}

{# Beside text, 1.234 gets a fourth decimal, so that its point cannot be taken for a thousands mark. #}
{% macro select(source, names, forms) %}
SELECT {% for form in forms %}{{ {"real": "0.5", "text": "''"}.get(form, "0") }} AS c{{ loop.index0 }}{{ ", " if not loop.last }}{% endfor %}

UNION ALL
SELECT
{% for name, form in zip(names, forms) %}
    {% if form == "text" %}
    CASE typeof({{ name }}) WHEN 'text' THEN {{ name }} WHEN 'blob' THEN hex({{ name }})
        ELSE {{ name }} || CASE WHEN {{ name }} GLOB '*.[0-9][0-9][0-9]' THEN '0' ELSE '' END END
    {%- else %}
    nullif({{ name }}, '')
    {%- endif %}{{ "," if not loop.last }}
{% endfor %}
FROM (SELECT * FROM {{ source }} LIMIT -1) AS source
{% endmacro %}

{% macro drop(table) %}DROP TABLE IF EXISTS {{ table }}{% endmacro %}

{% macro create(table, types) %}
CREATE TABLE {{ table }} ({% for name, type in types.items() %}{{ name | name }} {{ {"BIGINT": "INTEGER", "DOUBLE": "REAL", "VARCHAR": "TEXT"}.get(type, type) }}{{ ", " if not loop.last }}{% endfor %})
{% endmacro %}

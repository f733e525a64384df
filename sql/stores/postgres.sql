{# What we ask of PostgreSQL. `source` is a table's name or a subquery. #}

{# A scan that joined another, or ran in parallel, would give the rows in another order on each run. #}
{% macro read_in_order() %}
SELECT set_config('transaction_read_only', 'on', true), set_config('synchronize_seqscans', 'off', true),
    set_config('max_parallel_workers_per_gather', '0', true)
{% endmacro %}

{% macro find() %}SELECT CAST(to_regclass($1) AS TEXT){% endmacro %}
{% macro current_schema() %}SELECT CAST(current_schema() AS TEXT){% endmacro %}
{% macro may_create() %}SELECT has_schema_privilege(oid, 'CREATE') FROM pg_namespace WHERE nspname = $1{% endmacro %}
{% macro parents() %}SELECT CAST(CAST(inhparent AS regclass) AS TEXT) FROM pg_inherits WHERE inhrelid = to_regclass($1){% endmacro %}

{% macro tables() %}
SELECT CASE WHEN pg_table_is_visible(c.oid) THEN '' ELSE n.nspname || '.' END || c.relname
FROM pg_class AS c JOIN pg_namespace AS n ON n.oid = c.relnamespace
WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition
    AND n.nspname !~ '^pg_|^information_schema$' AND has_any_column_privilege(c.oid, 'SELECT')
ORDER BY NOT pg_table_is_visible(c.oid), 1
{% endmacro %}

{# For each column: its type, whether that is an array, the type of a range's ends, and an enum's labels.
   No row is read, and coalesce looks through a domain. #}
{% macro types(source, names) %}
SELECT CASE WHEN t.typnamespace = CAST('pg_catalog' AS regnamespace) THEN CAST(t.typname AS TEXT) ELSE '' END,
    t.typcategory = 'A',
    (SELECT CAST(e.typname AS TEXT) FROM pg_range JOIN pg_type AS e ON e.oid = rngsubtype WHERE rngtypid = t.oid),
    ARRAY(SELECT CAST(enumlabel AS TEXT) FROM pg_enum WHERE enumtypid = t.oid ORDER BY enumsortorder)
FROM (SELECT) AS one
LEFT JOIN (SELECT {{ names | join(", ") }} FROM {{ source }} AS source LIMIT 0) AS source ON true
CROSS JOIN unnest(ARRAY[{% for name in names %}pg_typeof(coalesce({{ name }}, NULL)){{ ", " if not loop.last }}{% endfor %}]) WITH ORDINALITY AS columns(type, place)
JOIN pg_type AS t ON t.oid = columns.type
ORDER BY columns.place
{% endmacro %}

{% macro number(value) %}CAST({{ value }} AS NUMERIC){% endmacro %}

{# A range of whole steps is kept as [1, 5), and its last value is 4. #}
{% macro end(range, side, form, whole_steps) -%}
{% set value = "%s(%s)%s" % (side, range, " - 1" if whole_steps and side == "upper" else "") %}
CASE WHEN {{ side }}_inf({{ range }}) THEN '{{ "-" if side == "lower" }}infinity' ELSE {{ "CAST(%s AS TEXT)" % value if form == "number" else value }} END
{%- endmacro %}

{# The driver would make a wrong date of infinity, so it is sent as a day that typed.sql knows. #}
{% macro select(source, parts) %}
SELECT
{% for part in parts %}
    {% if part.form == "moment" %}
    CASE {{ part.sql }} WHEN 'infinity' THEN '200000-01-01' WHEN '-infinity' THEN '4713-01-01 BC' ELSE {{ part.sql }} END
    {%- elif part.form == "plain" %}
    {{ part.sql }}
    {%- else %}
    CAST({{ part.sql }} AS TEXT{{ "[]" if part.form == "set" }})
    {%- endif %} AS p{{ loop.index0 }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ source }} AS source
{% endmacro %}

{# An enum that the user may use, with just the labels of a JSON list, in their order. #}
{% macro enum_of() %}
SELECT CAST(CAST(t.oid AS regtype) AS TEXT) FROM pg_enum JOIN pg_type AS t ON t.oid = enumtypid
WHERE has_schema_privilege(t.typnamespace, 'USAGE') AND has_type_privilege(t.oid, 'USAGE')
GROUP BY t.oid HAVING jsonb_agg(enumlabel ORDER BY enumsortorder) = CAST(CAST($1 AS TEXT) AS JSONB)
ORDER BY NOT pg_type_is_visible(t.oid), t.oid
{% endmacro %}

{% macro drop(table) %}DROP TABLE IF EXISTS {{ table }}{% endmacro %}

{% macro retype(table, types) %}
ALTER TABLE {{ table }}
{% for name, type in types.items() %}
    ALTER {{ name | name }} TYPE {{ type }} USING CAST({{ name | name }} AS {{ type }}){{ "," if not loop.last }}
{% endfor %}
{% endmacro %}

{# Reads Parquet files. Yields their columns as c0, c1, …, with those that their `folders` hold,
   after row_no if it is known where each file `starts`. #}
{% from "read/parquet.sql" import scan %}
{% set file = "CAST(file_index AS BIGINT) + 1" if starts else "list_position([%s], path)" % files | map("literal") | join(", ") %}
SELECT
{% if starts %}
    {{ starts }}[{{ file }}] + file_row_number + 1 AS row_no,
{% endif %}
{% for field in fields %}
    {% if field.sql in folders %}
    CAST([{% for value in folders[field.sql] %}{{ "NULL" if value is none else value | literal }}{{ ", " if not loop.last }}{% endfor %}] AS {{ field.type }}[])[{{ file }}] AS
    {%- elif field.family == "text" %}
    CAST({{ field.sql }} AS {{ d.text }}) AS
    {%- elif field.family == "decimal" and old_statistics %}
    CAST(CAST({{ field.sql }} AS {{ d.text }}) AS {{ field.type }}) AS
    {%- endif %} {{ field.sql }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ scan(paths, named=not starts) }} AS source({{ own | join(", ", "sql") }}{{ ", path" if not starts }})

{# Reads a Spark source, given the row at which each of its files or partitions starts. Yields it with row_no, and with the columns that its `folders` hold.
   In a partition, a row's position has the partition's number above its 33 lowest bits. #}
SELECT
{% if files is none %}
    array({{ starts | join("L, ") }}L)[CAST(shiftright(position, 33) AS INT)] + (position & 8589934591)
{% else %}
    {{ "start + " if files[1:] }}position
{% endif %}
    + 1 AS row_no
{% for field in fields %}
    , {% if field.sql in folders %}CAST(in_{{ field.sql }} AS {{ d.type(field.type) }}) AS {% endif %}{{ field.sql }}
{% endfor %}
FROM {{ source }}
{% if files and (files[1:] or folders) %}
JOIN (VALUES
    {% for file, start in zip(files, starts) %}
        {% set place = loop.index0 %}
    ({{ file | literal }}, {{ start }}L{% for values in folders.values() %}, {{ "NULL" if values[place] is none else values[place] | literal }}{% endfor %}){{ "," if not loop.last }}
    {% endfor %}
) AS starts(file, start{% for name in folders %}, in_{{ name }}{% endfor %}) USING (file)
{% endif %}

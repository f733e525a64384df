{# Reads a Spark source, given the row at which each of its files or partitions starts. Yields it with row_no.
   In a partition, a row's position has the partition's number above its 33 lowest bits. #}
SELECT
{% if files is none %}
    array({{ starts | join("L, ") }}L)[CAST(shiftright(position, 33) AS INT)] + (position & 8589934591)
{% else %}
    {{ "start + " if files[1:] }}position
{% endif %}
    + 1 AS row_no, {{ fields | join(", ", "sql") }}
FROM {{ source }}
{% if files and files[1:] %}
JOIN (VALUES {% for file, start in zip(files, starts) %}({{ file | literal }}, {{ start }}L){{ ", " if not loop.last }}{% endfor %}) AS starts(file, start) USING (file)
{% endif %}

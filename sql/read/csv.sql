{# Reads a plain copy of a delimited file, with its title and header blanked out.
   Yields every cell as text (c0, c1, …), and as a number too (n0, …) where the first lines suggest one.
   Nothing is guessed here: a line that does not fit goes to the reject_errors table. #}
SELECT *
{% for field in fields if field.number %}
    , try_cast({{ field.sql if field.mark == "." else "replace(%s, ',', '.')" % field.sql }} AS DOUBLE) AS {{ field.number }}
{% endfor %}
FROM read_csv(
    {{ path | literal }}, auto_detect = false, header = false, hive_partitioning = false,
    delim = {{ separator | literal }}, quote = '"', escape = '"', new_line = '\n', comment = '',
    store_rejects = true,
    columns = { {% for field in fields %}'{{ field.sql }}': 'VARCHAR'{{ ", " if not loop.last }}{% endfor %} }
)
WHERE concat({{ fields[0].sql }}, '') > '!' OR trim(concat({{ fields | join(", ", "sql") }})) <> ''

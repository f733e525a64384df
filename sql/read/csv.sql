{# Reads a plain copy of a delimited file, with its title and header blanked out.
   Yields every cell as text (c0, c1, …), and as a number too (n0, …) where the first lines suggest one.
   Nothing is guessed here: a line that does not fit goes to the reject_errors table. #}
{% from "cells/text.sql" import is_filled %}
{% set alone = keep_blank and fields | length == 1 %}
SELECT *
{% for field in fields if field.number %}
    , try_cast({{ field.sql if field.decimal_mark == "." else "replace(%s, ',', '.')" % field.sql }} AS DOUBLE) AS {{ field.number }}
{% endfor %}
FROM read_csv(
    {{ path | literal }}, auto_detect = false, header = false, hive_partitioning = false,
    delim = {{ layout.separator | literal }}, quote = '"', escape = '"', new_line = '\n', comment = '',
    max_line_size = {{ longest }}, buffer_size = {{ 2 * longest }},
    store_rejects = true, allow_quoted_nulls = {{ not alone }},
    columns = { {% for field in fields %}'{{ field.sql }}': 'VARCHAR'{{ ", " if not loop.last }}{% endfor %} }
)
{% if alone %}
{# In one column, only "" tells an empty cell from an empty line. #}
WHERE c0 = '' OR {{ is_filled(fields) }}
{% elif not keep_blank %}
WHERE {{ is_filled(fields) }}
{% endif %}

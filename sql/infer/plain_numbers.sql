{# Reads the cells of columns that began as numbers. Yields four facts for each:
   every cell is a plain number or missing; all are whole; the decimal mark is beyond doubt; the largest size.
   A column that passes needs no closer look, which keeps large files quick. #}
SELECT
{% for field in fields %}
    {% set cell, number, mark = field.sql, field.number, field.decimal_mark | literal %}
    {# Most cells start with a digit other than 0, or are short, and one comparison clears them. #}
    NOT bool_or(CASE
        WHEN {{ number }} IS NULL THEN lower(trim({{ cell }})) NOT IN ({{ gaps | map("literal") | join(", ") }})
        WHEN {{ cell }} < '1' AND strlen({{ cell }}) > 1 THEN ltrim({{ cell }}) BETWEEN '00' AND '0:' AND NOT contains({{ cell }}, {{ mark }})
        ELSE false END)
    {% if underscores %} AND NOT bool_or(contains({{ cell }}, '_')){% endif %}
    {% if field.decimal_mark == "," %} AND NOT bool_or(contains({{ cell }}, '.')){% endif %},
    bool_and({{ number }} = floor({{ number }})),
    {% if field.sure %}true{% else %}NOT bool_or(strlen({{ cell }}) > 4 AND contains({{ cell }}, {{ mark }})){% endif %},
    max(abs(nullif({{ number }}, 'nan'))){{ "," if not loop.last }}
{% endfor %}
FROM {{ cells }}

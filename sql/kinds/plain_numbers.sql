{# Reads the cells of columns that began as numbers. Yields four facts for each:
   every cell is a plain number or missing; all are whole; the decimal mark is beyond doubt; the largest size.
   A column that passes needs no closer look, which keeps large files quick. #}
SELECT
{% for field in fields %}
    {% set cell, number, mark = field.sql, field.number, field.mark | literal %}
    NOT bool_or(CASE
        WHEN {{ cell }} IS NULL THEN false
        WHEN {{ number }} IS NULL THEN lower(trim({{ cell }})) NOT IN ({{ gaps | map("literal") | join(", ") }})
        WHEN {{ number }} <> floor({{ number }}) AND {{ mark }} = '.' THEN contains({{ cell }}, '_')
        ELSE {{ cell }} LIKE '%\_%' ESCAPE '\'{{ " OR contains(%s, '.')" % cell if field.mark == "," }}
            OR (({{ cell }} LIKE '0_%' OR {{ cell }} LIKE '% 0_%') AND NOT contains({{ cell }}, {{ mark }}))
    END),
    bool_and({{ number }} = floor({{ number }})),
    bool_or(CASE WHEN row_no <= 2000 THEN {{ d.fits(cell, "\\s*-?(0[.,]\\d*|\\d*[.,](\\d{1,2}|\\d{4,})([eE].*)?)\\s*") }} END)
        OR NOT bool_or(contains({{ cell }}, {{ mark }})),
    max(abs(nullif({{ number }}, 'nan'))){{ "," if not loop.last }}
{% endfor %}
FROM {{ cells }}

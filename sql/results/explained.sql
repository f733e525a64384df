{# Reads coded rows. Yields, for one row, each class's rows in its granule, and the first few of them. #}
{% from "definitions/match.sql" import in_granule %}
{% from "macros/words.sql" import unpack %}
WITH codes AS (SELECT row_no, class, weight {{ unpack(parts) }} FROM {{ rows }})
SELECT class, n, id, actual FROM (
    SELECT y.row_no, y.class, CAST(sum(y.weight) OVER (PARTITION BY y.class) AS BIGINT) AS n,
        row_number() OVER (PARTITION BY y.class ORDER BY y.row_no) AS place,
        CAST(id AS {{ d.text }}) AS id, CAST(actual AS {{ d.text }}) AS actual
    FROM codes AS y
    JOIN (SELECT * FROM codes WHERE row_no = {{ row_no }}) AS x ON {{ in_granule(attributes, quorum) }}
    JOIN (SELECT row_no, {{ id }} AS id, {{ actual }} AS actual FROM {{ cells }} AS cells) AS cells ON cells.row_no = y.row_no
) AS members
WHERE place <= {{ most }}
ORDER BY row_no

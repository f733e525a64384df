{# The plain join of the rows themselves. Yields the pair table: y is in x's granule. #}
{% from "definitions/match.sql" import in_granule %}
{% from "macros/words.sql" import unpack %}
WITH named AS (
    SELECT coded.row_no, id {{ unpack(parts) }}
    FROM {{ rows }} AS coded
    JOIN (SELECT row_no, {{ id }} AS id FROM {{ cells }} AS cells) AS cells ON cells.row_no = coded.row_no
)
SELECT x.id AS x, y.id AS y
FROM named AS x JOIN named AS y
    ON {{ in_granule(attributes, quorum) }}
{% if ordered %}
ORDER BY x.row_no, y.row_no
{% endif %}

{# Reads a feature table. Yields each row's granule in each table of a card. #}
{% from "scorecard/lines.sql" import granules %}
WITH {{ granules(card, rows, "row_no") }}
SELECT * FROM granules

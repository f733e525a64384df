{# Reads counts taken both ways. Yields them with their bounds. #}
{% from "unions/bounds.sql" import bounds %}
SELECT * FROM {{ bounds(counts, allowed) }}

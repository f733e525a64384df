{# Reads cases of one class. Yields, for those that are asked about, the rows whose granule has each size above 1 on all attributes. #}
{% from "macros/words.sql" import total %}
SELECT size, {{ total("weight") }} FROM {{ cases.asked_rows }} AS cases WHERE size > 1 GROUP BY size

{# Reads some suspects. Yields their rows, and the sum of their contradictions. #}
{% from "macros/words.sql" import total %}
SELECT {{ total("weight") }}, {{ total("weight * contradictions") }} FROM {{ suspects }} AS suspects

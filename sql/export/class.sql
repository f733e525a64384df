{# A row's class, from the decision's `value`, in SQL that stands alone. #}
{% from "export/values.sql" import constant %}
{% if concepts.cut %}
CASE WHEN {{ value }} {{ "<=" if concepts.downward else ">=" }} {{ constant(concepts.cut, type) }} THEN 0 WHEN {{ value }} IS NOT NULL THEN 1 END
{% else %}
CASE {% for text in concepts.texts %}WHEN {{ value }} = {{ constant(text | lower if fold_case else text, type) }} THEN {{ loop.index0 }} {% endfor %}
{{- "WHEN %s IS NOT NULL THEN 1 " % value if concepts.targeted }}END
{% endif %}

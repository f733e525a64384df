{# Reads cases. Yields one in `step` of the groups that are equal in `masks`, whole. #}
{% from "score/lots.sql" import lot %}
{% set values = {} %}
{% for word, mask in masks.items() %}{{ values.update({word: "(%s & %d)" % (word, mask)}) or "" }}{% endfor %}
SELECT * FROM {{ cases.rel }} AS cases WHERE {{ lot(values, factors, lots) }} < {{ lots // step }}

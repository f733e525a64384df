{# Reads cells. Yields for each text column whether it has a character that composing could change. #}
SELECT
{% for field in fields %}
    bool_or(CAST({{ field.sql }} AS STRING) RLIKE {{ "[^\\x00-\\u02FF\\u2010-\\u2027\\u20AC\\u4E00-\\u9FFF]" | literal }}){{ "," if not loop.last }}
{% endfor %}
FROM {{ cells }} AS cells

{# Reads a text file's cells. Yields, for each cell of the last row, whether it looks like a total:
   a word that its column has nowhere else, or a number that is the sum of several above it. #}
SELECT
{% for field, word in suspects %}
    {% if word %}
    count_if({{ field.sql }} = {{ word | literal }}) = 1
    {% else %}
    abs(sum({{ field.number }}) - 2 * sum(CASE WHEN row_no = {{ cells.rows }} THEN {{ field.number }} END))
        <= 1e-6 * abs(sum({{ field.number }}))
    AND count_if({{ field.number }} <> 0) <> 2
    {% endif %}
    {{ "," if not loop.last }}
{% endfor %}
FROM {{ cells }}

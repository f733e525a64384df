{# Reads points. Yields for each the evidence that is at least as high on v and, if there is a u, beats it first at one digit of u:
   the digits above that one are the same, and it is higher. At the last digit, a tie is enough. #}
{% from "fast/windows/keys.sql" import keys, same %}
{% set radix = 2 ** digit_bits %}
{% set digit = "(%s & %d)" % (d.shr("u", shift), radix - 1) %}
{% set partition = same(equal, known) ~ (d.shr("u", shift + digit_bits) ~ ", " if ordered[1:] else "") %}
SELECT {{ keys(equal, known, ordered) }}
{% for pair in range((side.classes_named + 1) // 2) %}
    {% if ordered[1:] %}
    , CAST(CASE {{ digit }}
        {% for own in range(radix if shift == 0 else radix - 1) %}
        WHEN {{ own }} THEN sum(w{{ pair }} * CAST({{ digit }} {{ ">=" if shift == 0 else ">" }} {{ own }} AS INT)) OVER ahead
        {% endfor %}
        ELSE 0 END AS BIGINT) AS w{{ pair }}
    {% else %}
    , CAST(sum(w{{ pair }}) OVER ahead AS BIGINT) AS w{{ pair }}
    {% endif %}
{% endfor %}
FROM {{ points }} AS points
WINDOW ahead AS ({{ "PARTITION BY " ~ partition[:-2] if partition }} ORDER BY v DESC{{ ", u DESC" if ordered[1:] }} ROWS UNBOUNDED PRECEDING)

{# Reads a result. Yields it with an apostrophe before each text that a spreadsheet would run as a formula.
   The ids in `exact` are repeated as JSON strings, which are text to a spreadsheet and unchanged to a program. #}
SELECT
{% for name, safe_name, harmless in columns %}
    {% if harmless %}
    CASE WHEN {{ d.regexp_match(name | name, formula) }} AND NOT {{ d.regexp_match(name | name, harmless) }}
        THEN '''' || {{ name | name }} ELSE {{ name | name }} END
    {% else %}
    {{ name | name }}
    {% endif %}
    AS {{ safe_name | name }}{{ "," if not loop.last }}
{% endfor %}
{% for name, safe_name in exact %}
    , CAST(to_json(result.{{ name | name }}) AS VARCHAR) AS {{ safe_name | name }}
{% endfor %}
FROM {{ result }} AS result

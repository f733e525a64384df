{# Reads probes or evidence. Yields them with a coarse outline, by which whole blocks are skipped.
   Each outlined code has seven bits. A probe sets the one that it needs; evidence sets all that it offers.
   z is the row's place on a curve that keeps similar rows together. #}
{% import "bitmap/codes.sql" as codes %}
SELECT *,
    {% set ordered = outline.fields | selectattr("cuts") | list %}
    CAST(0 AS BIGINT)
    {% for field in ordered %}
    | (CAST((eighth_{{ field.part.name }} & 4) * {{ 4 ** (ordered | length) // 4 }} + (eighth_{{ field.part.name }} & 2) * {{ 2 ** (ordered | length) // 2 }} + (eighth_{{ field.part.name }} & 1) AS BIGINT) * {{ 2 ** loop.revindex0 }})
    {% endfor %}
    AS z
{% for word in outline.words %}
    , CAST(0 AS BIGINT)
    {% for field in word %}
        {% set name, flag = field.part.name, 2 ** field.shift %}
        {% if field.cuts and role == "probe" %}
        | ({{ d.shr(d.shl(1, "eighth_" ~ name), 1) }} * {{ flag }})
        {% elif field.cuts %}
        | (({{ d.shl(1, "eighth_" ~ name) }} - 1) * {{ flag }})
        {% elif field.part.wild %}
        | (CASE WHEN {{ name }} = 0 THEN {{ 0 if role == "probe" else 127 }} ELSE {{ d.shl(1, name ~ " % 7") }} END * {{ flag }})
        {% else %}
        | ({{ d.shl(1, name ~ " % 7") }} * {{ flag }})
        {% endif %}
    {% endfor %}
    AS outline{{ loop.index0 }}
{% endfor %}
FROM (
    SELECT *
    {% for field in ordered %}
        {% set code = codes.probe(field.part) if role == "probe" else codes.evidence(field.part) %}
        , CAST(CASE{% for cut in field.cuts %} WHEN {{ code }} <= {{ cut }} THEN {{ loop.index0 }}{% endfor %} ELSE 7 END AS BIGINT) AS eighth_{{ field.part.name }}
    {% endfor %}
    FROM {{ rows }} AS coded
) AS coarse

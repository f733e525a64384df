{# Reads probes or evidence. Yields them with a coarse summary, from which a block's zone map is made and by which whole blocks are skipped.
   Each code in it has seven bits. An ordered one fills them like a thermometer, and a nominal one sets
   one of them; so a probe can only match evidence that has every bit which it has.
   z is the row's place on a curve that keeps similar rows together. #}
{% import "fast/bitmap/codes.sql" as codes %}
WITH zoned AS (
SELECT *
{% for word in zone_map.words %}
    , CAST(0 AS BIGINT)
    {% for field in word %}
        {% set part, bit = field.part, d.shl(1, field.part.name ~ " % 7") %}
        {% if field.cuts is not none %}
            {% set code = codes.probe(part) if role == "probe" else codes.evidence(part) %}
            {% set cuts_not_passed = "bit_count(%s)" % d.shr("CAST(%d AS BIGINT)" % field.cuts, d.div(code, field.step) if field.step > 1 else code) %}
        | ({{ d.shr("CAST(%d AS BIGINT)" % (field.full * 2 ** field.shift), cuts_not_passed) }} & {{ 127 * 2 ** field.shift }})
        {% elif part.wild %}
        | (CASE WHEN {{ part.name }} = 0 THEN {{ 0 if role == "probe" else 127 }} ELSE {{ bit }} END * {{ 2 ** field.shift }})
        {% else %}
        | ({{ bit }} * {{ 2 ** field.shift }})
        {% endif %}
    {% endfor %}
    AS zone{{ loop.index0 }}
{% endfor %}
FROM {{ rows }} AS coded
), curve0 AS (
    {# A plane's nine bits lie seven apart. Modulo 511 they fall side by side, as 7 and 9 share no factor. #}
    SELECT *, CAST(0 AS BIGINT)
    {% for word, mask in zone_map.planes %}
        + (((zone{{ word }} & {{ mask }}) - 1) % 511 + 1) * {{ 512 ** loop.revindex0 }}
    {% endfor %}
    AS z0 FROM zoned
)
{# Read as a Gray code, neighbours differ in one bit, so a block that spans several cells stays narrow. #}
{% for step in range(6) %}
, curve{{ step + 1 }} AS (SELECT *, {{ d.xor("z%d" % step, d.shr("z%d" % step, 2 ** step)) }} AS z{{ step + 1 if not loop.last }} FROM curve{{ step }})
{% endfor %}
SELECT * FROM curve6

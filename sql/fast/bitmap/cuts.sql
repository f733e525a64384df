{# Reads evidence. Yields seven cut points for each ordered code, from a sample. They steer speed, never results. #}
{% from "fast/bitmap/codes.sql" import evidence %}
{% from "macros/words.sql" import one_in %}
SELECT
{% for part in parts %}
    {{ d.quantiles(evidence(part), [0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875]) }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ side.evidence }} AS evidence
WHERE {{ one_in(["x"], every) }} OR {{ every }} = 1

{# Reads new cells. Yields a line for each row, or for each row and class, in input order. #}
{% from "scorecard/lines.sql" import lines %}
{% set shown = {} %}
{% set rows %}(
    SELECT row_no{% for name, value in leading.items() %}, {{ value }} AS {{ shown.setdefault(name, "shown%d" % loop.index0) }}{% endfor %}
    {% for name, type, value in values %}, CAST({{ value }} AS {{ d.type(type) }}) AS {{ name }}{% endfor %}

    FROM {{ cells }} AS cells
){% endset %}
WITH {{ lines(card, rows, ["row_no"] + shown.values() | list, shown, concepts, per_class, reasons) }}
ORDER BY row_no, k

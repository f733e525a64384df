{# A scorecard as a query that needs no Python. #}
{% from "export/cases.sql" import cases %}
{% from "scorecard/lines.sql" import lines %}
{% set shown = leading.values() | map("wrapped", sources.get) | list %}
{{ cases(table, sources, groups, places, features, none, concepts, shown) }},
{{ lines(card, "cases", shown, dict(zip(leading, shown)), concepts, false, reasons) }}
) AS lines

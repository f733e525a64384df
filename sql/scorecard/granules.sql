{# Reads coded rows. Yields those that meet a condition, with a list of their granules. Each grid's are numbered from its start. #}
{% from "scorecard/axis.sql" import granule %}
{% set names = {} %}
{% for grid in grids %}{% for grouping in grid %}{{ names.setdefault(grouping, "m%d" % names | length) and "" }}{% endfor %}{% endfor %}

{% set granules = [] %}
{% for grid, start in zip(grids, starts) %}{{ granules.append("%s + %d" % (granule(grid, names), start)) or "" }}{% endfor %}

SELECT {{ carried | join(", ") }}, {{ d.array(granules) }} AS granules
FROM (
    SELECT {{ carried | join(", ") }}
{% for grouping, name in names.items() %}
    {% set code = "CAST(c%d AS INT)" % grouping.number %}
        , {{ code if grouping.unchanged else d.item(d.integers(grouping.codes), code) }} AS {{ name }}
{% endfor %}
    FROM {{ rows }} AS coded
    WHERE {{ condition }}{{ " AND row_no %% %d = %d" % (slices, slice) if slices > 1 }}
) AS grouped

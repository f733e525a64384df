{# Reads coded rows. Yields those that meet a condition, with a list of their granules. Each grid's are numbered from its start.
   Given how many points a granule has, g0, g1, … say where they lie in the list of all. Columns are quicker to look up than a list. #}
{% from "scorecard/axis.sql" import granule %}
{% set names = {} %}
{% for grid in grids %}{% for grouping in grid %}{{ names.setdefault(grouping, "m%d" % names | length) and "" }}{% endfor %}{% endfor %}

{% set granules = [] %}
{% for grid, start in zip(grids, starts) %}{{ granules.append("%s + %d" % (granule(grid, names), start)) or "" }}{% endfor %}

SELECT {{ carried | join(", ") }}, {{ d.array(granules) }} AS granules
{% for each in granules if width %}
    , ({{ each }}) * {{ width }} + {{ d.first_place }} AS g{{ loop.index0 }}
{% endfor %}
FROM (
    SELECT {{ carried | join(", ") }}
{% for grouping, name in names.items() %}
    {% set code = "CAST(c%d AS INT)" % grouping.number %}
        , {{ code if grouping.unchanged else d.item(d.integers(grouping.codes), code) }} AS {{ name }}
{% endfor %}
    FROM {{ rows }} AS coded
    WHERE {{ condition }}{{ " AND row_no %% %d = %d" % (slices, slice) if slices > 1 }}
) AS grouped

{# Reads scored lines with their granules. Yields the sums of some measures for each granule, branch and class. #}
{% from "macros/words.sql" import total %}
SELECT {{ "(granule * %d + branch)" % branches if branches > 1 else "granule" }} * {{ columns }} + k{% for measure in measures %}, {{ total(measure) }}{% endfor %}

FROM (SELECT k, {{ measures | join(", ") }},{{ " branch," if branches > 1 }} {{ d.unnest("granules") }} AS granule FROM {{ rows }} AS lines) AS cells
GROUP BY 1

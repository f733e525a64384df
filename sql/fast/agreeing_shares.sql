{# Reads some 150 rows of the evidence. Yields for each code the share of their pairs that agree on it. #}
WITH sample AS {{ d.once() }}(SELECT * FROM {{ side.evidence }} AS evidence WHERE abs(hash(x, class) % {{ 1 + side.evidence.rows // 150 }}) = 0)
SELECT {% for part in parts %}avg(CAST(x.{{ part.name }} = y.{{ part.name }} AS INT)){{ ", " if not loop.last }}{% endfor %}

FROM sample AS x CROSS JOIN sample AS y

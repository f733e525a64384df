{# Reads numbers that came as text. Yields for each column its most digits before and after the point,
   its most significant digits, and whether one is infinite. #}
SELECT
{% for place in places %}
    {% set number = "nullif(p%d, 'NaN')" % place %}
    [coalesce(max(length(ltrim(split_part({{ number }}, '.', 1), '-'))), 0),
     coalesce(max(length(rtrim(split_part({{ number }}, '.', 2), '0'))), 0),
     coalesce(max(length(trim(replace({{ number }}, '.', ''), '-0'))), 0),
     count(*) FILTER ({{ number }} ILIKE '%infinity' OR contains({{ number }}, 'e'))]{{ "," if not loop.last }}
{% endfor %}
FROM {{ rows }} AS sent

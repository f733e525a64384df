{# Reads verdicts. Yields the rows that have a granule of each size. #}
{% from "macros/words.sql" import total %}
SELECT size, {{ total("profile_rows") }} FROM {{ verdicts }} AS verdicts GROUP BY size

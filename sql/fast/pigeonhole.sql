{# Equals definitions/granule.sql, for equality at a high δ. Deal the attributes into j more groups than may mismatch: matching rows
   then agree on j whole groups, so a hash join on each choice of j finds them all. A pair counts for the first groups that it agrees on.
   Reads probes and evidence. Yields (subset, x, class, n) for one such `key`. #}
{% from "macros/words.sql" import one_in, total %}
{% macro differences(word) %}{{ d.xor("x." ~ word, "y." ~ word) }}{% endmacro %}
{% macro keyed(row) %}
{% for word, mask in key.items() %}({{ row }}.{{ word }} & {{ mask }}) AS key_{{ word }}, {% endfor %}
{% endmacro %}
SELECT {{ subset }} AS subset, x.x, y.class, {{ total("y.weight") }} AS n
FROM (SELECT {{ keyed("evidence") }} * FROM {{ side.packed[1] }} AS evidence) AS y
JOIN (SELECT {{ keyed("probes") }} * FROM {{ side.packed[0] }} AS probes WHERE {{ one_in(["x"], slices, slice) }}) AS x
    ON {% for word in key %}x.key_{{ word }} = y.key_{{ word }}{{ " AND " if not loop.last }}{% endfor %}

{# Adding a code's low bits to all ones carries into its top bit unless they are 0, so one bit count gives the mismatches. #}
WHERE CASE WHEN
{% for word, (low, top) in fields.items() %}
    {{ "+ " if not loop.first }}{{ d.bit_count("(((%s & %d) + %d) | %s) & %d" % (differences(word), low, low, differences(word), top)) }}
{% endfor %}
    <= {{ slack }} THEN true
{% for masks in earlier %}
    AND ({% for word, mask in masks.items() %}({{ differences(word) }} & {{ mask }}){{ " | " if not loop.last }}{% endfor %}) <> 0
{% endfor %}
    ELSE false END
GROUP BY x.x, y.class

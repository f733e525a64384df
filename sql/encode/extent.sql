{# Reads cells. Yields the least and the greatest of each of some values, as text. Times are in microseconds. #}
SELECT {% for value in values %}{% for end in ("min", "max") %}{% set found = "%s(%s)" % (end, value) %}CAST({{ d.microseconds(found) if of_time else found }} AS {{ d.text }}){{ ", " if not loop.last }}{% endfor %}{{ ", " if not loop.last }}{% endfor %}

FROM {{ cells }} AS cells
WHERE {{ included }}

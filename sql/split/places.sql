{# Reads cells. Yields each row with its class, a lot for sampling, the case that it is about, and that case's place in a shuffled order.
   A row with no key is a case of its own, even if another is identical. Every step gives the same on every engine.
   A wide table's values come as `digests` with these `names`. #}
{% from "split/sides.sql" import LOTS %}
{% from "split/contents.sql" import contents %}
{% set more = [salt] + names + (["coalesce(%s, '')" % d.as_text(key)] if key else []) + (["coalesce(moment, 0)"] if time else []) %}

WITH digests AS (
    SELECT row_no, CAST({{ concept }} AS INT) AS class, {{ weight }} AS weight, {{ d.digest(contents(values, more)) }} AS digest,
        {{ d.digest("'%s' || %s" % (salt, d.as_text(key))) if key else "CAST(NULL AS BIGINT)" }} AS key_digest,
        CAST({{ "coalesce(moment, 0)" if time else 0 }} AS BIGINT) AS moment
    FROM {{ cells }} AS cells
    {% if names %}
    JOIN {{ digests }} AS groups USING (row_no)
    {% endif %}
    {% if time %}
    LEFT JOIN {{ moments }} AS moments ON moments.value = {{ time }}
    {% endif %}
    WHERE {{ included }}
), copies AS (
    SELECT *, row_number() OVER (PARTITION BY digest ORDER BY row_no) AS copy_no FROM digests
), lots AS (
    SELECT row_no, class, weight, moment, key_digest, coalesce(key_digest, digest + copy_no) AS case_no,
        (digest % {{ LOTS }} + {{ d.div("digest", LOTS) }} * copy_no) % {{ LOTS }} AS lot
    FROM copies
), cases AS (
    {% set over = " OVER (PARTITION BY case_no)" %}
    SELECT *, coalesce(key_digest, lot) AS case_lot, {{ "min(class)" ~ over if key and dealt else "class" }} AS first_class,
        {{ "min(moment)" ~ over if key and time else "moment" }} AS first_moment,
        {{ "max(moment)" ~ over if key and time else "moment" }} AS last_moment
    FROM lots
)
SELECT row_no, class, weight, case_no, lot, moment, first_moment, last_moment,
    {{ "dense_rank() OVER (ORDER BY first_class, case_lot, case_no)" if dealt else "case_lot" }} AS place
FROM cases

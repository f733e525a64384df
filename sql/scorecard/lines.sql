{# Deciding rows by a card. predict and exported SQL both use these, and so agree. Scores are whole numbers. #}
{% from "cells/text.sql" import typed %}
{% from "definitions/region.sql" import class_shown, region, region_shown %}
{% from "scorecard/axis.sql" import code, granule %}
{% from "scorecard/reasons.sql" import reason, reasons %}
{% set ODDS, SHARES = 2 ** 30, 2 ** 32 %}

{# Two steps, from values f0_0, f1_0, … to the granule in each table, g0, g1, … #}
{% macro granules(card, rows, kept) -%}
{% set names, values = {}, [] %}
{% for table in card.tables %}{% for axis in table.axes %}{{ names.setdefault(axis, "a%d" % names | length) and "" }}{% endfor %}{% endfor %}
{% for spec in card.features %}{{ values.append("f%d_0 IS NOT NULL" % loop.index0) or "" }}{% endfor %}
ranges AS {{ d.unmerged }}(
    -- The range or group of labels that each value lies in. 0 is missing.
    SELECT {{ kept }}, {{ values | chained(" OR ") }} AS filled
{% for axis, name in names.items() %}
    , {{ code(axis, card.features) }} AS {{ name }}
{% endfor %}
    FROM {{ rows }} AS features
), granules AS (
    SELECT {{ kept }}, filled
{% for table in card.tables %}
    , {{ granule(table.axes, names) }} AS g{{ loop.index0 }}
{% endfor %}
    FROM ranges
)
{%- endmacro %}

{# A table's points for class k. Of two classes, they are the first's. #}
{% macro points(card, number, k) -%}
{% set width = card.base | length %}
{{ d.item(d.integers(card.tables[number].flat_points), "g%d * %d + %s" % (number, width, k) if width > 1 else "g%d" % number) }}
{%- endmacro %}

{# One more step: the `score`, or the list of each class's, and whether any granule held training rows. #}
{% macro scores(card) -%}
{% set terms, seen = [d.item(d.integers(card.base), "k") if card.base[1:] else card.base[0] | string], [] %}
{% for table in card.tables %}
    {{- terms.append(points(card, loop.index0, "k")) or seen.append("substr('%s', g%d + 1, 1) = '1'" % (table.seen, loop.index0)) or "" -}}
{% endfor %}
{% set score = terms | chained("\n        + ") %}
scores AS {{ d.unmerged }}(
    -- The base points, plus each table's. {{ card.doubling }} points double the odds.
    SELECT *, {{ d.each(d.integers(range(card.base | length)), "k", score) if card.base[1:] else score }} AS score,
        CASE WHEN NOT filled THEN false{% for each in seen %} WHEN {{ each }} THEN true{% endfor %} ELSE {{ "false" if seen else "true" }} END AS known
    FROM granules
)
{%- endmacro %}

{% macro odds(lead, card) %}power(CAST(2 AS {{ d.double }}), greatest(least({{ lead }}, 4000), -4000) / CAST({{ card.doubling }} AS {{ d.double }})){% endmacro %}

{# The last steps: a line for the class k that is judged, or for each class, with its confidence p and its region. #}
{% macro verdicts(card, concepts, per_class) -%}
{% set every = d.unnest(d.integers(range(concepts.labels | length))) if per_class %}
{% if card.base[1:] %}
odds AS {{ d.unmerged }}(
    SELECT *, {{ d.each("score", "each_score", "greatest(CAST(floor(%d * %s + 0.3) AS BIGINT), 1)" % (ODDS, odds("each_score - top", card))) }} AS odds
    FROM (SELECT *, {{ d.list_max("score") }} AS top FROM scores) AS tops
), shares AS {{ d.unmerged }}(
    SELECT *, {{ d.div("%s * %d" % (d.item("odds", "k"), SHARES), "total") }} AS share
    FROM (SELECT *, {{ every or d.place_in("score", "top") }} AS k, {{ d.list_sum("odds", "BIGINT") }} AS total FROM odds) AS classes
), verdicts AS (
    {% set thresholds = card.settings.thresholds %}
    SELECT *, CAST(share AS {{ d.double }}) / {{ SHARES }} AS p,
        {{ region("share", 1, {"alpha": thresholds.alpha * SHARES // 1, "beta": thresholds.beta * SHARES // 1}) }} AS verdict
    FROM shares
)
{%- else %}
{% set lead = "score" if concepts.targeted else "score * (1 - 2 * k)" %}
verdicts AS (
    SELECT *, 1 / (1 + {{ odds("-(%s)" % lead, card) }}) AS p,
        CASE WHEN {{ lead }} >= {{ card.thresholds[0] }} THEN 0 WHEN {{ lead }} <= {{ card.thresholds[1] }} THEN 2 ELSE 1 END AS verdict
    FROM (SELECT *, {{ 0 if concepts.targeted else every or "CASE WHEN score >= 0 THEN 0 ELSE 1 END" }} AS k FROM scores) AS classes
)
{%- endif %}
{%- endmacro %}

{# Steps that follow a WITH, and the SELECT. `leading` has the columns of `rows` to show, by their names in the result. #}
{% macro lines(card, rows, kept, leading, concepts, per_class=false, most_reasons=0) -%}
{% set labels, bands = [], card.bands() %}
{% for label in concepts.labels %}{{ labels.append(typed(label, concepts.label_type)) or "" }}{% endfor %}
{{ granules(card, rows, kept | join(", ")) }}, {{ scores(card) }}, {{ verdicts(card, concepts, per_class) }}, confidences AS {{ d.unmerged }}(
    SELECT *, CASE WHEN known THEN floor(p * 10000000000 + 0.5) / CAST(10000000000 AS {{ d.double }}) END AS confidence
{% if most_reasons %}
    {% set pushes = [] %}
    {% for _ in card.tables %}{{ pushes.append(points(card, loop.index0, "k") ~ ("" if concepts.targeted or card.base[1:] else " * (1 - 2 * k)")) or "" }}{% endfor %}
    , {{ reasons(card, pushes, concepts.targeted, most_reasons) }} AS reasons
{% endif %}
    FROM verdicts
), bands AS (
    -- The held-out rows that had about the same confidence.
    {% set percent = "CAST(floor(confidence * 100 + 0.000000001) AS INT)" %}
    SELECT *, CAST(coalesce({{ d.item(d.integers(bands | map("first")), percent) }}, 0) AS BIGINT) AS support,
        CAST(coalesce({{ d.item(d.integers(bands | map("last")), percent) }}, 0) AS BIGINT) AS against
{% if most_reasons %}
        , {{ d.each("reasons", "pushed", reason(card, "pushed")) }} AS worded
{% endif %}
    FROM confidences
)
SELECT {% for name, column in leading.items() %}{{ column }} AS {{ name | name }}, {% endfor %}

{% set verdict, label = "CASE WHEN known THEN verdict ELSE 1 END", d.item(d.array(labels), "k") if labels[1:] else labels[0] %}
    {{ class_shown(label if per_class or concepts.targeted else "CASE WHEN known THEN %s END" % label, verdict, concepts) }},
    support + against AS granule, support, against, confidence,
    {{ region_shown(verdict, concepts) }}
{% for place in range(most_reasons) %}
    , CAST({{ d.item("worded", place) }} AS {{ d.text }}) AS reason_{{ loop.index }}
{% endfor %}
FROM bands
{%- endmacro %}

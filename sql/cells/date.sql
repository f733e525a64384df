{# A date is rewritten as year-month-day and then cast, so that no dialect's own guesses or time zone come into it. #}
{% from "cells/text.sql" import cast %}
{% set MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split() %}
{% set MINUTE = "INTERVAL '1' MINUTE" %}

{# Dialects differ on what they would make of month 25 or second 60. #}
{% macro checked(spec, text, type) %}{{ d.let("written", text, "CASE WHEN %s THEN %s END" % (d.regexp_match("written", spec.patterns.moment), cast("written", type))) }}{% endmacro %}

{# The offset +05:30 is first the number 530. #}
{% macro iso(spec, word, type) -%}
{% set clock = d.regexp_extract(word, "[t ](\\d\\d?:\\d\\d(:\\d\\d(\\.\\d{1,%d})?)?)" % (9 if type == "TIMESTAMP_NS" else 6)) %}
{% set moment = checked(spec, "trim(substr(%s, 1, 10) || ' ' || %s)" % (word, clock), type) %}
{% set offset = "CAST(rpad(nullif(replace(%s, ':', ''), ''), 5, '0') AS INT)" % d.regexp_extract(word, ":\\d\\d[.\\d]* ?([-+][\\d:]+)$") %}
{{ d.let("ahead", offset, "CASE WHEN ahead <> 0 THEN %s - (%s * 60 + ahead %% 100) * %s ELSE %s END" % (moment, d.div("ahead", 100), MINUTE, moment)) }}
{%- endmacro %}

{% macro piece(text, place) %}split_part({{ text }}, ' ', {{ place }}){% endmacro %}

{% macro year_first(spec, parts) -%}
{% set same = "trim(LEADING '0' FROM %s) = trim(LEADING '0' FROM %s)" % (piece(parts, 1), piece(parts, 2)) %}
{% set by_day = {"dmy": "true", "mdy": "false"}.get(spec.date_order, "%s OR %s" % (d.regexp_match(parts, spec.patterns.day_first), same)) %}
{% set by_month = "true" if spec.date_order else d.regexp_match(parts, spec.patterns.month_first) %}
CASE WHEN {{ d.regexp_match(parts, "\\d{4} .*") }} THEN {{ parts }}
    WHEN {{ d.regexp_match(parts, "\\d+ [a-z].*") }} OR {{ parts }} < 'a' AND ({{ by_day }}) THEN {{ d.regexp_replace(parts, "^(\\w+) (\\w+) (\\w+)", "\\3 \\2 \\1") }}
    WHEN {{ parts }} >= 'a' OR {{ by_month }} THEN {{ d.regexp_replace(parts, "^(\\w+) (\\w+) (\\w+)", "\\3 \\1 \\2") }} END
{%- endmacro %}

{# Two digits are a year from 1969 to 2068, as in POSIX. #}
{% macro moment(spec, ymd) -%}
{% set year, month, clock = piece(ymd, 1), piece(ymd, 2), piece(ymd, 4) %}
{% set text %}CASE WHEN length({{ year }}) = 4 THEN '' WHEN {{ year }} < '69' THEN '20' ELSE '19' END || {{ year }}
    || '-' || CASE substr({{ month }}, 1, 3){% for name in MONTHS %} WHEN '{{ name }}' THEN '{{ loop.index }}'{% endfor %} ELSE {{ month }} END
    || '-' || {{ piece(ymd, 3) }} || ' ' || coalesce(nullif({{ clock }}, ''), '0:00'){% endset %}
{{ checked(spec, text, "TIMESTAMP") }} + CASE WHEN {{ ymd }} LIKE '% 12:% am' THEN -720 WHEN {{ d.regexp_match(ymd, ".* (0?\\d|1[01]):.* pm") }} THEN 720 ELSE 0 END * {{ MINUTE }}
{%- endmacro %}

{% macro parsed(spec, word) -%}
{% set type = "TIMESTAMP_NS" if spec.type.endswith("_NS") else "TIMESTAMP" %}
CAST(CASE WHEN {{ d.regexp_match(word, spec.patterns.moment ~ "|-?infinity") }} AND {{ word }} NOT LIKE '%.%' THEN {{ cast(word, type) }}
    WHEN {{ d.regexp_match(word, spec.patterns.iso_date) }} THEN {{ iso(spec, word, type) }}
    WHEN {{ d.regexp_match(word, spec.patterns.date) }}
    THEN {{ d.let("ymd", d.let("parts", d.regexp_replace(word, "[-./, ]+", " "), year_first(spec, "parts")), moment(spec, "ymd")) }}
    END AS {{ d.type(spec.type) }})
{%- endmacro %}

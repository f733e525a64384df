{# Reads cells. Yields a digest of some of a wide table's values. #}
{% from "split/contents.sql" import contents %}
SELECT row_no, {{ d.digest(contents(values, [])) }} AS {{ name }} FROM {{ cells }} AS cells

{# Reads scored lines. Yields each with the place of its branch in a `level` of a tree, or -1. #}
{% from "scorecard/branch.sql" import branch %}
SELECT *, {{ branch(tree, dict(zip(level | map(attribute="number"), range(level | length)))) }} AS branch FROM {{ rows }} AS lines

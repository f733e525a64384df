{# Reads blocks. Yields one slice of them, numbered afresh. Slices take turns, so that they are equally hard. #}
SELECT *, {{ d.div("number", slices) }} AS block FROM {{ blocks }} WHERE number % {{ slices }} = {{ slice }}

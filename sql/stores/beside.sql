{# Reads tables that hold different columns of the same rows, in the same order. Yields them side by side. #}
SELECT * FROM {{ parts | join(" POSITIONAL JOIN ") }}

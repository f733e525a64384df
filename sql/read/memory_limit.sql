{# Limits DuckDB to `size` bytes. #}
SET memory_limit = '{{ size }}B'

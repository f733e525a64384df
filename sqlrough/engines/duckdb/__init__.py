"""DuckDB, which also reads and writes this machine's files for the other engines."""

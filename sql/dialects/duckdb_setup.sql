{# Prepares our private database. Yields the number of threads.
   Our joins are written in the order that they should run: the left side streams, the right is hashed. #}
{% include "dialects/duckdb_session.sql" %}

SET GLOBAL TimeZone = 'UTC';
SET GLOBAL disabled_optimizers = 'join_order,build_side_probe_side';
SET GLOBAL pandas_analyze_sample = 1000000000;
SELECT current_setting('threads')

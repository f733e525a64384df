{# Prepares our private database. Yields the number of threads.
   Our joins are written in the order that they should run: the left side streams, the right is hashed. #}
SET enable_progress_bar = false;
SET GLOBAL TimeZone = 'UTC';
SET GLOBAL disabled_optimizers = 'join_order,build_side_probe_side';
SET GLOBAL max_expression_depth = 100000;
SET GLOBAL pandas_analyze_sample = 1000000000;
SELECT current_setting('threads')

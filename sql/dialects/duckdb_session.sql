{# Settings that each connection and cursor needs for itself. #}
SET enable_progress_bar = false;
SET max_expression_depth = 100000;

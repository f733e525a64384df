{# Gives a table that was stored in input order the column row_no, counted from 1. #}
ALTER TABLE {{ stored }} ADD COLUMN row_no BIGINT;
UPDATE {{ stored }} SET row_no = rowid + 1

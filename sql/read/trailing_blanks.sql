{# Deletes the records of empty cells that end a text file, and yields how many there were. #}
{% from "cells/text.sql" import is_filled %}
DELETE FROM {{ stored }} WHERE rowid > (SELECT coalesce(max(rowid), -1) FROM {{ stored }} WHERE {{ is_filled(fields) }})

{# Reads the lines that read/csv set aside. Yields the first that holds more than blanks and separators. #}
SELECT line, error_type, csv_line
FROM reject_errors
WHERE trim(csv_line, {{ blanks | literal }}) <> ''
ORDER BY line
LIMIT 1

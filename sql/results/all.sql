{# Reads a table or a subquery. Yields it as it is, or with every value as text. #}
SELECT {{ "CAST(COLUMNS(*) AS VARCHAR)" if as_text is defined else "*" }} FROM {{ rows }}

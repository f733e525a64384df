{# Reads words. Yields the labels of the columns asked for. #}
SELECT DISTINCT col, word FROM {{ words }} WHERE col IN ({{ columns | join(", ") }}) AND shape <> 'missing'

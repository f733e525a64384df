{# Reads JSON Lines. Without `columns`, types come from all rows; with them, they are as given. #}
SELECT * FROM read_json(
    {{ path | literal }}, format = 'auto', records = true, hive_partitioning = false,
{% if columns %}
    columns = { {% for name, type in columns.items() %}{{ name | literal }}: {{ type | literal }}{{ ", " if not loop.last }}{% endfor %} }
{% else %}
    sample_size = -1, map_inference_threshold = -1, field_appearance_threshold = 0
{% endif %}
)

"""Results as people read them: text, notebook tables, charts, and the HTML report."""

"""From a source to typed columns, and from typed columns to integer codes."""

"""The SQL templates, installed as `sqlrough.sql`."""

"""What users get back, each with its text, its tables for a notebook, and its charts."""

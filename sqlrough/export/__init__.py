"""SQL that gives the same decisions with no Python. It renders the templates that the engine itself runs."""

"""Plain values and definitions, with no input or output."""

"""The one place where SQL is rendered and run."""

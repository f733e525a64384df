"""Deciding new cases: the matching model, its file, and its evaluation."""

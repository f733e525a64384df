"""Deciding new cases: models, rules, evaluation and exported SQL."""

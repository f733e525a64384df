"""Holding new rows against those that a model learnt from."""

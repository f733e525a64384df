"""The papers' model for new rows: granules of training rows, pooled."""

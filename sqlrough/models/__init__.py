"""Deciding new cases: the matching model, its file, and its evaluation."""

from sqlrough.models.features import encode_features, feature_rows, value_types
from sqlrough.models.matching import MatchingModel, vote_rule

"""Deciding new cases: the two models, their files, and their evaluation."""

from sqlrough.models.features import encode_features, feature_rows, value_types
from sqlrough.models.fitted import Fitted
from sqlrough.models.matching.model import MatchingModel, vote_rule
from sqlrough.models.scorecard.card import Scorecard

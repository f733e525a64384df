"""Plain values and definitions, with no input or output."""

from sqlrough.theory.comparisons import SAME, SAME_SET, Comparison
from sqlrough.theory.concepts import IN_TARGET, REST, Concepts
from sqlrough.theory.kinds import NUMBERS, ORDERED, Family, Kind
from sqlrough.theory.losses import Loss, Region, Thresholds
from sqlrough.theory.names import Names, find, find_all, header_names, kept_apart, label_of, name_key, tidy, unnamed
from sqlrough.theory.relations import Missing, Relation
from sqlrough.theory.settings import DEFAULT_BINS, Delta, Settings, Subset
from sqlrough.theory.values import Choice, Number, as_fraction, assignments, choose, exact, named, share_of, whole

"""What each column holds, and how its cells become values."""

from sqlrough.columns.bins import FEW_VALUES, Bins, find_bins, histogram_of
from sqlrough.columns.classes import class_of, find_concepts, included_rows, known_classes
from sqlrough.columns.column import Column, Value, plain_number
from sqlrough.columns.schema import Declared, Direction, Prefer, Role, Schema, SchemaSource
from sqlrough.columns.spec import FEW_LABELS, ColumnSpec
from sqlrough.columns.table import TypedTable, any_row, total_weight

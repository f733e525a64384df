"""The one place where SQL is rendered and run."""

from sqlrough.engines.base import VERY_WIDE, WIDE, Columns, Engine, Monitor, Row, in_groups, in_groups_if_very_wide
from sqlrough.engines.cells import UNREAD, Cells, Field, Rel
from sqlrough.engines.duckdb.engine import OFFLINE, ArrowStream, DuckDB, blaming_source, first_line
from sqlrough.engines.types import BIG_INTEGER, DOUBLE, EXACT_IN_DOUBLE, SET, TEXT, TypeName, family_of

"""Accept, defer or reject: rough sets in SQL.

>>> import sqlrough
>>> table = sqlrough.load("data/wdbc.csv", decision="diagnosis")
>>> sqlrough.Analysis(table, relation="dominance", delta=0.8, target="malignant").regions()
<Regions of 569 rows: 207 positive, 23 boundary, 339 negative>
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlrough.api.analysis import Analysis as Analysis
    from sqlrough.api.model import Model as Model
    from sqlrough.api.table import Table as Table
    from sqlrough.api.table import load as load
    from sqlrough.engines.base import Monitor as Monitor
    from sqlrough.errors import SqlroughError as SqlroughError
    from sqlrough.results.lines import Lines as Lines
    from sqlrough.results.reduct import Reduct as Reduct
    from sqlrough.results.regions import Regions as Regions
    from sqlrough.theory.losses import Loss as Loss

# Imported on first use, so that `sqlrough --help` does not wait for DuckDB.
_HOMES = {
    "Analysis": "api.analysis",
    "Loss": "theory.losses",
    "Model": "api.model",
    "Monitor": "engines.base",
    "Reduct": "results.reduct",
    "Regions": "results.regions",
    "Lines": "results.lines",
    "SqlroughError": "errors",
    "Table": "api.table",
    "load": "api.table",
}
__all__ = list(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'sqlrough' has no attribute {name!r}")
        return getattr(import_module(f"sqlrough.{_HOMES[name]}"), name)

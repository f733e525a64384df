"""pandas and Polars DataFrames, and Arrow tables."""

from dataclasses import replace
from numbers import Number
from typing import TYPE_CHECKING, Any

from sqlrough.engines import ArrowStream, Cells, DuckDB
from sqlrough.engines.duckdb.reading import copied, fields_of, in_place
from sqlrough.errors import SqlroughError
from sqlrough.io.options import Expected
from sqlrough.io.readers.layout import beyond_doubt
from sqlrough.theory import Kind

if TYPE_CHECKING:
    import pandas as pd

_POLARS_AS = {"Null": str, "Int128": str, "UInt128": str, "Float16": float}
"""For the types that DuckDB cannot read. The rules for text keep long whole numbers exact."""


def read(engine: DuckDB, source: Any, expected: Expected) -> Cells:
    import pandas as pd  # slow to import, and files do without it

    if isinstance(source, pd.DataFrame):
        return _read_pandas(engine, source, expected)
    if type(source).__name__ == "LazyFrame":
        source = source.collect()
    if hasattr(source, "with_columns"):
        source = source.cast({t: _POLARS_AS[name] for t in source.dtypes if (name := type(t).__name__) in _POLARS_AS})
    if not hasattr(source, "__arrow_c_stream__"):
        raise SqlroughError(
            f"Cannot read a {type(source).__name__}. Pass a path or a URL, a pandas or Polars DataFrame, "
            "an Arrow table, a DuckDB relation, or a DuckDB or ADBC connection."
        )
    if type(source).__name__ == "RecordBatchReader":
        source = source.read_all()  # the stream is opened twice, and a reader has its rows only once
    if type(source).__module__.startswith("pyarrow") and hasattr(source, "cast"):
        source = _plain_arrow(source)
    cells = copied(engine, engine.register(ArrowStream(source), once=True))
    cells.fields = [field.ordered(_order_of(source, place) or None) for place, field in enumerate(cells.fields)]
    return cells


def _plain_arrow(source: Any) -> Any:
    import pyarrow as pa

    def plain(type: Any) -> Any:
        return pa.float32() if pa.types.is_float16(type) else pa.string() if pa.types.is_decimal256(type) else type

    return source.cast(pa.schema(field.with_type(plain(field.type)) for field in source.schema))


def _order_of(source: Any, place: int) -> list[object] | None:
    """The labels of a Polars Enum or an ordered Arrow dictionary."""
    if hasattr(source, "dtypes") and type(dtype := source.dtypes[place]).__name__ == "Enum":
        return list(dtype.categories)
    if hasattr(source, "column") and getattr(source.column(place).type, "ordered", False):
        column = source.column(place)
        return list((column.combine_chunks() if hasattr(column, "chunks") else column).dictionary.to_pylist())
    return None


def _read_pandas(engine: DuckDB, source: "pd.DataFrame", expected: Expected) -> Cells:
    import pandas as pd

    if any(name is not None and name not in source.columns for name in source.index.names):
        source = source.reset_index()  # a named index is a column, often the id
    if source.columns.empty:
        raise SqlroughError("The table is empty: it has no columns.")
    source = source.reset_index(drop=True)
    series = [source.iloc[:, place] for place in range(source.shape[1])]
    # Since pandas 3, later changes to the user's frame do not reach a shallow copy.
    frame = pd.concat(
        (_plain(each, expected) for each in series), axis=1, keys=[f"c{place}" for place in range(len(series))]
    )
    if all(dtype.kind in "biuf" for dtype in frame.dtypes):
        scan = engine.register(pd.concat([frame, pd.Series(range(len(frame)), frame.index, name="position")], axis=1))
        fields = fields_of(engine.relation(scan), list(source.columns))
        rows = engine.query("read/renamed", source=scan, fields=fields, row_no="position + 1")
        cells = in_place(engine, rows.counted(len(frame)), fields)
    else:
        cells = copied(engine, engine.register(frame, once=True), list(source.columns))
    for place, column in enumerate(series):
        if isinstance(column.dtype, pd.CategoricalDtype):
            order = column.cat.categories.tolist() if column.cat.ordered else None
            cells.fields[place] = replace(cells.fields[place], kind=Kind.NOMINAL).ordered(order)
    return cells


def _plain(column: "pd.Series[Any]", expected: Expected) -> "pd.Series[Any]":
    """The column in a form that DuckDB reads as it was meant."""
    import pandas as pd

    if isinstance(column.dtype, pd.CategoricalDtype):
        labels = column.cat.categories
        if labels.dtype.kind in "biuf":
            return column.astype(object).convert_dtypes()
        return column.cat.rename_categories(list(map(str, labels)))
    if isinstance(column.dtype, pd.SparseDtype):
        return _plain(pd.Series(column.to_numpy()), expected)
    if isinstance(column.dtype, pd.PeriodDtype):
        return pd.Series(pd.PeriodIndex(column).start_time)
    if isinstance(column.dtype, pd.IntervalDtype):
        ends = pd.IntervalIndex(column.tolist(), dtype=column.dtype)
        pairs = zip(ends.left.tolist(), ends.right.tolist(), strict=True)
        return pd.Series([{"low": low, "high": high} for low, high in pairs], dtype=object).where(column.notna(), None)
    if column.dtype.kind == "c" or str(column.dtype).startswith(("float128", "decimal256")):
        return column.astype(object).map(str, na_action="ignore")
    if column.dtype == object and pd.api.types.infer_dtype(column) == "decimal":
        # One NaN or infinity, and DuckDB would read them all as float32.
        column = column.where(column.notna(), None)
        return column if all(cell.is_finite() for cell in column.dropna()) else column.astype(float)
    if column.dtype == object and pd.api.types.infer_dtype(column) in ("mixed", "mixed-integer"):
        if expected.new_rows:  # beside text, a number would become text anyway
            column = column.map(
                lambda cell: beyond_doubt(str(cell)) if isinstance(cell, Number) else cell, na_action="ignore"
            )
        return column.map(lambda cell: sorted(map(str, cell)) if isinstance(cell, set | frozenset) else cell)
    if isinstance(column.dtype, pd.StringDtype) and column.dtype.storage == "python":
        return column.astype(object)
    # DuckDB 1.4 cannot read a view that runs backwards.
    return column.copy() if min(getattr(column.values, "strides", [0])) < 0 else column

"""Delta tables, as of their latest version."""

from typing import Any

from sqlrough.engines import Cells, DuckDB
from sqlrough.errors import import_extra
from sqlrough.io.options import Expected
from sqlrough.io.stores import s3
from sqlrough.io.stores.streams import Selection, blaming_store, streaming

_CANNOT = "Cannot read the Delta table"
_IN_ORDER = {"datafusion.execution.target_partitions": 1}
"""Several readers would give the rows in another order, and so other numbers, on each run."""


def table_at(url: str) -> Any:
    library, endpoint = import_extra("deltalake", "delta"), s3.endpoint() if url.startswith("s3://") else None
    options = (
        {"aws_endpoint_url": endpoint, "allow_http": str(endpoint.startswith("http:")).lower()} if endpoint else None
    )
    with blaming_store(_CANNOT):
        return library.DeltaTable(url, storage_options=options)


def read(engine: DuckDB, table: Any, expected: Expected) -> Cells:
    pa = import_extra("pyarrow", "delta")
    with blaming_store(_CANNOT):
        selection = Selection([field.name for field in table.schema().fields], expected)
        batches = pa.RecordBatchReader.from_stream(table.scan(selection.given, session_config=_IN_ORDER))
        with streaming(engine, batches.schema, batches) as rows:
            return selection.cells(engine, rows)

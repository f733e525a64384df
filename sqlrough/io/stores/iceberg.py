"""Iceberg tables, as of their current snapshot."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from sqlrough.engines import Cells, DuckDB, Rel
from sqlrough.errors import SqlroughError, import_extra, listing
from sqlrough.io.options import Expected, Reading
from sqlrough.io.stores import s3
from sqlrough.io.stores.streams import LIBRARYS_BYTES, Selection, blaming_store, streaming

_CANNOT = "Cannot read the Iceberg table"
_CELL_BYTES = 20
"""What the library takes for each cell that it holds."""
_LIBRARYS_SHARE = 1 / 3


def in_catalog(url: str, reading: Reading) -> Any:
    """iceberg://NAME is a catalog of pyiceberg's own configuration."""
    catalogs, name = import_extra("pyiceberg.catalog", "iceberg"), url.partition("://")[2].strip("/")
    if not reading.table or not re.fullmatch(r"[\w.-]*", name):
        raise SqlroughError("Name a catalog and its table like this: iceberg://CATALOG --table NAMESPACE.NAME.")
    with blaming_store(_CANNOT):
        config = import_extra("pyiceberg.utils.config", "iceberg").Config()
        own = config.get_catalog_config(name := name or config.get_default_catalog_name())
        if not own:
            known = listing(config.get_known_catalogs()) or "none"
            raise SqlroughError(f"There is no catalog {name!r} in .pyiceberg.yaml or PYICEBERG_*. They have: {known}.")
        return catalogs.load_catalog(name, **_s3_settings() | own).load_table(reading.table)


def _s3_settings() -> dict[str, str]:
    """pyiceberg ignores AWS's variables, and without a region it asks Amazon even about another store's bucket."""
    region = s3.region() or ("us-east-1" if s3.endpoint() else None)
    return {name: value for name, value in {"s3.endpoint": s3.endpoint(), "client.region": region}.items() if value}


def local_table(path: Path, reading: Reading) -> Any:
    return table_at(str(path.resolve()), lambda folder: [each.name for each in Path(folder).iterdir()], reading)


def table_at(place: str, names_in: Callable[[str], list[str]], reading: Reading) -> Any:
    """From a metadata file, or from the table's folder."""
    tables = import_extra("pyiceberg.table", "iceberg")
    if reading.table is not None:
        raise SqlroughError("--table is for a catalog, iceberg://CATALOG, and this is one table. Leave it out.")
    with blaming_store(_CANNOT):
        if not place.endswith(".metadata.json"):
            place = f"{place}/metadata/{_latest(names_in(f'{place}/metadata'))}"
        return tables.StaticTable.from_metadata(place, _s3_settings())


def _latest(names: list[str]) -> str:
    """Only a catalog knows for sure. Without one, the versions must leave no doubt: each once, with no gap."""
    found = (re.fullmatch(r"v?([0-9]+)(?:[-.].*)?\.metadata\.json", name) for name in names)
    versions = sorted((int(each[1]), each[0]) for each in found if each)
    if not versions or [number for number, _ in versions] != list(range(versions[0][0], versions[-1][0] + 1)):
        raise SqlroughError(
            "The folder does not show which version of the table is current, as happens after a failed write or "
            "when a table was made again. Read it as iceberg://CATALOG --table NAMESPACE.NAME, or name its file in "
            f"metadata/, such as {listing([name for _, name in reversed(versions[-3:])]) or 'v1.metadata.json'}."
        )
    return versions[-1][1]


def read(engine: DuckDB, table: Any, expected: Expected) -> Cells:
    """The library holds whole files in memory. So it gets one at a time and, if that is too much, a few columns."""
    arrow = import_extra("pyiceberg.io.pyarrow", "iceberg")
    with blaming_store(_CANNOT):
        selection = Selection([field.name for field in table.schema().fields], expected)
        tasks, names = list(table.scan().plan_files()), selection.given
        column_bytes = _CELL_BYTES * max((task.file.record_count for task in tasks), default=0) + 1
        width = max(1, int(engine.most_bytes * _LIBRARYS_SHARE / column_bytes)) if engine.most_bytes else len(names)

        def stream(columns: list[str]) -> AbstractContextManager[Rel]:
            scan = table.scan(selected_fields=tuple(columns))
            reader = arrow.ArrowScan(table.metadata, scan.io, scan.projection(), scan.row_filter)
            schema = arrow.schema_to_pyarrow(scan.projection())
            batches = (batch.cast(schema) for task in tasks for batch in reader.to_record_batches([task]))
            return streaming(engine, schema, batches, column_bytes * len(columns))

        if width >= len(names):
            with stream(names) as rows:
                cells = selection.cells(engine, rows)
        else:
            parts = []
            for start in range(0, len(names), width):
                with stream(names[start : start + width]) as rows:
                    parts.append(engine.table("results/all", rows=rows))
            cells = selection.cells(engine, engine.query("stores/beside", parts=parts))
    import_extra("pyarrow", "iceberg").default_memory_pool().release_unused()
    engine.leave_room(LIBRARYS_BYTES)
    return cells

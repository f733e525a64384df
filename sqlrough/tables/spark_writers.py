"""Results that Spark writes itself, so that the rows stay on the cluster."""

import uuid

from sqlrough.engines.base import Rel
from sqlrough.engines.spark import Spark, spark_failures
from sqlrough.engines.templates import quote_dotted
from sqlrough.errors import SqlroughError


def check_folder(engine: Spark, destination: str, overwrite: bool) -> None:
    with spark_failures():
        files, path = engine.place(destination)
        if files.exists(path) and not overwrite:
            raise SqlroughError(f"{destination} exists. Choose another --out, or give --overwrite to replace it.")


def write_folder(engine: Spark, rows: Rel, destination: str, overwrite: bool) -> None:
    """A folder of Parquet files, drafted beside its place and then renamed."""
    check_folder(engine, destination, overwrite)
    with spark_failures():
        files, path = engine.place(destination)
        stem = f"{path.getParent().toString()}/.{uuid.uuid4().hex}"
        draft, old = (engine.place(f"{stem}.{ending}")[1] for ending in ("draft", "old"))
        try:
            engine.frame(rows).write.parquet(draft.toString())
            if (files.exists(path) and not files.rename(path, old)) or not files.rename(draft, path):
                if files.exists(old):
                    files.rename(old, path)
                raise SqlroughError(f"Cannot write {destination}, which is left as it was.")
            files.delete(old, True)
        finally:
            files.delete(draft, True)


def write_table(engine: Spark, rows: Rel, name: str, overwrite: bool) -> None:
    quoted = quote_dotted(name, "`")
    with spark_failures():
        if engine.users_session.catalog.tableExists(quoted) and not overwrite:
            raise SqlroughError(f"The table {name!r} exists. Choose another name, or give --overwrite.")
        # The rows are worked out first: Spark drops the old table before it writes the new one.
        stored = engine.table("results/all", rows=rows)
        engine.frame(stored).write.saveAsTable(quoted, mode="overwrite" if overwrite else "error")

"""Spark as an engine: its sizes and costs, and the results that it writes itself."""

import uuid
from pathlib import Path
from typing import Any

from sqlrough.engines.cells import Rel
from sqlrough.engines.spark.reading import SparkReader
from sqlrough.engines.spark.session import spark_failures
from sqlrough.engines.templates import quote_dotted
from sqlrough.errors import SqlroughError, table_exists


class Spark(SparkReader):
    statement_seconds, most_sorted_rows = 0.5, 100_000
    # A slice of the bitmap index is sent to every executor, so it is kept small: about 30 MB.
    most_bundle_keys, most_index_words = 64, 3_000_000
    most_row_words = 100  # Java does not compile the loop over a wider row, and then runs it eight times slower

    def pieces(self, wanted: int) -> int:
        return 1  # one statement fills the cluster

    def step(self, template: str, /, **parameters: object) -> Rel:
        return self.query(template, **parameters)

    def require(self, command: str) -> None:
        raise SqlroughError(
            f"{command} does not run on Spark, since it brings rows to the driver. Run it on DuckDB, with a sample "
            "if need be. A scorecard can be fitted and evaluated on Spark, and any model can predict there."
        )

    def to_spark(self, rows: Rel) -> Any:
        return self._moved(self.frame(rows), self.users_session)

    def writes(self, destination: str, overwrite: bool) -> bool:
        if not destination.rstrip("/").lower().endswith(".parquet"):
            return False
        with spark_failures():
            files, path = self.place(_url(destination))
            if files.exists(path) and not overwrite:
                raise SqlroughError(f"{destination} exists. Choose another --out, or give --overwrite to replace it.")
        return True

    def write(self, rows: Rel, destination: str) -> None:
        """A folder of Parquet files, drafted beside its place and then renamed."""
        frame = self.frame(rows)
        with spark_failures():
            files, path = self.place(_url(destination))
            stem = f"{path.getParent().toString()}/.{uuid.uuid4().hex}"
            draft, old = (self.place(f"{stem}.{ending}")[1] for ending in ("draft", "old"))
            try:
                frame.write.parquet(draft.toString())
                if (files.exists(path) and not files.rename(path, old)) or not files.rename(draft, path):
                    if files.exists(old):
                        files.rename(old, path)
                    raise SqlroughError(f"Cannot write {destination}, which is left as it was.")
                files.delete(old, True)
            finally:
                files.delete(draft, True)

    def write_table(self, rows: Rel, name: str, overwrite: bool) -> None:
        quoted = quote_dotted(name, "`")
        with spark_failures():
            if self.users_session.catalog.tableExists(quoted) and not overwrite:
                raise table_exists(name)
        # The rows are worked out first: Spark drops the old table before it writes the new one.
        frame = self.frame(stored := self.table("results/all", rows=rows))
        with spark_failures():
            frame.write.saveAsTable(quoted, mode="overwrite" if overwrite else "error")
        del stored


def _url(destination: str) -> str:
    return destination if "://" in destination else f"file:{Path(destination).expanduser().resolve()}"

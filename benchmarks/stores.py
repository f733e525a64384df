"""Reading from the stores and writing back, against each library's bare read.

    python benchmarks/stores.py postgresql://user@127.0.0.1/scratch [ROWS]

It makes, and then drops, the tables sqlrough_loans and sqlrough_triage there. Each side runs in its own process.
"""

import multiprocessing
import re
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import adbc_driver_postgresql.dbapi as postgres
import adbc_driver_sqlite.dbapi as sqlite
import duckdb
import pyarrow as pa
from timing import best_of

import sqlrough

TABLE, RESULT, LIMIT = "sqlrough_loans", "sqlrough_triage", "1GB"
LOANS = """
SELECT n AS loan_id, CAST(hash(n, 1) % 5000000 / 100 AS DECIMAL(10, 2)) AS amount, hash(n, 2) % 3000 / 100 AS rate,
    CAST(18 + hash(n, 3) % 60 AS INT) AS age, CAST(hash(n, 4) % 5 AS INT) AS children,
    ['rent', 'own', 'mortgage'][1 + CAST(hash(n, 5) % 3 AS INT)] AS home, 'region ' || hash(n, 6) % 12 AS region,
    hash(n, 7) % 2 = 0 AS employed, DATE '2020-01-01' + CAST(hash(n, 8) % 1500 AS INT) AS issued,
    hash(n, 2) % 3000 + hash(n, 9) % 2000 < 3000 AS repaid
FROM range(?) AS loans(n)
"""


def loans(rows: int) -> pa.RecordBatchReader:
    return pa.RecordBatchReader.from_stream(duckdb.connect().sql(LOANS, params=[rows]))


def count(batches: Iterable[Any]) -> int:
    return sum(batch.num_rows for batch in batches)


def bare_database(source: str) -> int:
    with (postgres if "://" in source else sqlite).connect(source) as connection, connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {TABLE}")
        return count(cursor.fetch_record_batch())


def bare_delta(source: str) -> int:
    from deltalake import DeltaTable

    return count(DeltaTable(source).scan())


def bare_iceberg(source: str) -> int:
    from pyiceberg.table import StaticTable

    return count(StaticTable.from_metadata(source).scan().to_arrow_batch_reader())


def ours(source: str, table: str | None, write: bool = False) -> int:
    with sqlrough.load(source, table=table, decision="repaid", id="loan_id", memory_limit=LIMIT) as loaded:
        if write:
            sqlrough.Analysis(loaded).regions().to_table(RESULT, overwrite=True)
        return loaded.rows


def timed(work: Callable[[], int]) -> tuple[int, float, float]:
    timing = best_of(work)
    return (
        timing.result,
        timing.seconds,
        int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024,
    )


def apart(work: Callable[..., Any], *arguments: object) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(timed, partial(work, *arguments)).result()


def compare(name: str, source: str, bare: Callable[[str], int], table: str | None = None) -> None:
    (expected, theirs, _), (rows, seconds, peak) = apart(bare, source), apart(ours, source, table)
    assert rows == expected
    line = f"{name}: bare read {theirs:.2f} s; load {seconds:.2f} s ({seconds / theirs:.2f} times), {peak:,.0f} MB"
    whole = "; to a result table {1:.1f} s, {2:,.0f} MB".format(*apart(ours, source, table, True)) if table else ""
    print(line + whole, flush=True)


def main(url: str, rows: int) -> None:
    from deltalake import write_deltalake
    from pyiceberg.catalog import load_catalog

    with postgres.connect(url, autocommit=True) as connection, connection.cursor() as cursor:
        cursor.adbc_ingest(TABLE, loans(rows))
        try:
            cursor.execute(f"ALTER TABLE {TABLE} ALTER amount TYPE NUMERIC(10, 2)")
            cursor.execute(f"VACUUM ANALYZE {TABLE}")
            compare("PostgreSQL", url, bare_database, TABLE)
        finally:
            cursor.execute(f"DROP TABLE IF EXISTS {TABLE}, {RESULT}")
    with TemporaryDirectory() as folder:
        table = loans(rows).read_all()
        with sqlite.connect(file := f"{folder}/loans.sqlite") as connection, connection.cursor() as cursor:
            cursor.adbc_ingest(TABLE, table.set_column(1, "amount", table["amount"].cast(pa.float64())))
            connection.commit()
        compare("SQLite", file, bare_database, TABLE)
        write_deltalake(f"{folder}/delta", table)
        compare("Delta", f"{folder}/delta", bare_delta)
        catalog = load_catalog("scratch", uri=f"sqlite:///{folder}/catalog.db", warehouse=folder)
        catalog.create_namespace("bank")
        (iceberg := catalog.create_table("bank.loans", table.schema)).append(table)
        compare("Iceberg", iceberg.metadata_location, bare_iceberg)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 5_000_000)

"""Time loading a CSV against DuckDB's bare read of it, and analyse a large Parquet file within a memory limit.

python benchmarks/reading.py [--quick]
"""

import resource
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
from timing import best_of, command

import sqlrough

COLUMNS = {
    "whole numbers": "hash(i, {0}) % 100",
    "decimals": "round(hash(i, {0}) % 10000000 / 977, 4)",
    "labels": "['north', 'south', 'east', 'west'][1 + (hash(hash(i), {0}) % 4)::INT]",
    "dates": "DATE '2020-01-01' + (hash(i, {0}) % 1500)::INT",
}


def write(path: Path, rows: int, columns: list[str]) -> None:
    cells = ", ".join(f"{column.format(place)} AS a{place}" for place, column in enumerate(columns))
    duckdb.execute(f"COPY (SELECT {cells}, hash(i) % 2 AS d FROM range({rows}) AS t(i)) TO '{path}'")


def bare_read(path: Path) -> None:
    with duckdb.connect() as connection:
        connection.execute(f"CREATE TABLE t AS FROM read_csv('{path}')")


def load(path: Path) -> None:
    sqlrough.load(path, decision="d").close()


def main(folder: Path, rows: int) -> None:
    whole, decimals, labels, dates = COLUMNS.values()
    write(
        path := folder / "large.parquet",
        10 * rows,
        ["hash(hash(i * 31 + {0})) % 4"] * 26 + [decimals] * 2 + [labels] * 2,
    )
    options = ["--decision=d", "--memory-limit=2GB", "--json", f"--out={folder / 'regions.parquet'}"]
    timing = command([sys.executable, "-m", "sqlrough", "regions", path, *options])
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(
        f"{timing.result['rows']:,} × 30 Parquet rows, written out, 2GB limit: {timing.seconds:.1f} s, peak "
        f"{peak:,.0f} MB"
    )

    mixed = ["'C' || i", *[whole] * 4, *[decimals] * 3, *[labels] * 3, dates]
    for name, columns in [
        *((name, [column] * 12) for name, column in COLUMNS.items()),
        ("mixed, with a text id", mixed),
    ]:
        write(path := folder / "table.csv", rows, columns)
        bare, ours = (best_of(partial(read, path)).seconds for read in (bare_read, load))
        print(f"{rows:,} × 12 CSV of {name}: {ours:.2f} s against {bare:.2f} s bare, {ours / bare:.1f}×")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch), 100_000 if "--quick" in sys.argv else 1_000_000)

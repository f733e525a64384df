"""What an analyst or a programmer would write instead.

Each counts, for the first `probes` rows, the rows in the granule and how many of those have d = 1.
"""

from collections.abc import Sequence

import duckdb
import numba
import numpy as np
import pandas as pd

Totals = tuple[int, int]


def _columns(frame: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    return np.ascontiguousarray(frame.iloc[:, :-1].to_numpy().T), frame["d"].to_numpy().astype("uint8")


def plain_join(frame: pd.DataFrame, probes: int, conditions: Sequence[str] = (), prepare: str = "*") -> Totals:
    """The definition as one self-join. The probes are the hashed side, so that a large table gets every core."""
    matches = " AND ".join(conditions or [f"y.{name} >= x.{name}" for name in frame.columns[:-1]])
    with duckdb.connect() as connection:
        connection.execute("SET enable_progress_bar = false")
        connection.register("frame", frame.assign(id=np.arange(len(frame))))
        connection.execute(f"CREATE TABLE t AS SELECT {prepare} FROM frame")
        [(size, hits)] = connection.execute(f"""
            SELECT sum(size), sum(hits) FROM (
                SELECT x.id, count(*) AS size, sum(y.d) AS hits
                FROM (FROM t WHERE id < {probes}) AS x JOIN t AS y ON {matches} GROUP BY x.id)
        """).fetchall()
    return int(size), int(hits)


def plain_join_five_kinds(frame: pd.DataFrame, probes: int) -> Totals:
    """Cells are parsed once, and sets become bit masks, which is much faster than comparing lists."""
    parsed, conditions = ["id", "d"], []
    for name in frame.columns[:-1]:
        ends = [f"split_part({name}[2:-2], ',', {place})::FLOAT AS {name}_{place}" for place in (1, 2)]
        first, test = name, f"y.{name} >= x.{name}"
        if name.startswith("set"):
            bits = (f"contains({name}, '{element}')::INT * {1 << bit}" for bit, element in enumerate("abcdefgh"))
            ends, test = [f"{' + '.join(bits)} AS {name}"], f"(y.{name} & x.{name}) = x.{name}"
        elif name.startswith(("interval", "pair")):
            second = "<=" if name.startswith("pair") else ">="
            first, test = f"{name}_1", f"y.{name}_1 >= x.{name}_1 AND y.{name}_2 {second} x.{name}_2"
        else:
            ends = [name]
        parsed += ends
        conditions.append(f"(({test}) OR x.{first} IS NULL OR y.{first} IS NULL)")
    return plain_join(frame, probes, conditions, ", ".join(parsed))


@numba.njit(parallel=True)
def _dominance_loop(columns: np.ndarray, label: np.ndarray, probes: int) -> Totals:
    rows = len(label)
    size, hits = np.zeros(probes, np.int64), np.zeros(probes, np.int64)
    for x in numba.prange(probes):
        matching = np.ones(rows, np.uint8)
        for a in range(len(columns)):
            column, value = columns[a], columns[a, x]
            for y in range(rows):
                matching[y] &= column[y] >= value
        inside = marked = 0
        for y in range(rows):
            inside += matching[y]
            marked += matching[y] & label[y]
        size[x], hits[x] = inside, marked
    return size.sum(), hits.sum()


def numba_dominance(frame: pd.DataFrame, probes: int) -> Totals:
    return _dominance_loop(*_columns(frame), probes)


@numba.njit(parallel=True)
def _quorum_loop(columns: np.ndarray, label: np.ndarray, probes: int, quorum: np.uint8) -> Totals:
    rows = len(label)
    size, hits = np.zeros(probes, np.int64), np.zeros(probes, np.int64)
    for x in numba.prange(probes):
        matches = np.zeros(rows, np.uint8)
        for a in range(len(columns)):
            column, value = columns[a], columns[a, x]
            for y in range(rows):
                matches[y] += np.uint8(column[y] == value)
        inside = marked = 0
        for y in range(rows):
            matching = np.uint8(matches[y] >= quorum)
            inside += matching
            marked += matching & label[y]
        size[x], hits[x] = inside, marked
    return size.sum(), hits.sum()


def numba_delta_cut(frame: pd.DataFrame, probes: int, quorum: int) -> Totals:
    return _quorum_loop(*_columns(frame), probes, np.uint8(quorum))


def numpy_delta_cut(frame: pd.DataFrame, probes: int, quorum: int) -> Totals:
    """A one-hot matrix product, in blocks."""
    hot = pd.get_dummies(frame.iloc[:, :-1].astype("category")).to_numpy("float32")
    label, size, hits = frame["d"].to_numpy(bool), 0, 0
    for start in range(0, probes, 256):
        matching = hot[start : min(start + 256, probes)] @ hot.T >= quorum
        size += np.count_nonzero(matching)
        hits += np.count_nonzero(matching & label)
    return int(size), int(hits)


@numba.njit(parallel=True)
def _tolerance_loop(columns: np.ndarray, radii: np.ndarray, label: np.ndarray, probes: int) -> Totals:
    """A column at a time, which the compiler turns into vector instructions."""
    rows = len(label)
    size, hits = np.zeros(probes, np.int64), np.zeros(probes, np.int64)
    for x in numba.prange(probes):
        matching = np.ones(rows, np.uint8)
        for a in range(len(columns)):
            column, low, high = columns[a], np.int32(columns[a, x] - radii[a]), np.int32(columns[a, x] + radii[a])
            for y in range(rows):
                matching[y] &= (column[y] >= low) & (column[y] <= high)
        inside = marked = 0
        for y in range(rows):
            inside += matching[y]
            marked += matching[y] & label[y]
        size[x], hits[x] = inside, marked
    return size.sum(), hits.sum()


def numba_tolerance(frame: pd.DataFrame, probes: int) -> Totals:
    """On numbers with five decimals, which it makes whole so as to be exact too."""
    columns, label = _columns(frame)
    whole = np.rint(columns * 1e5).astype("int32")
    return _tolerance_loop(whole, np.ptp(whole, axis=1) // 10, label, probes)

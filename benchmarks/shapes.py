"""Hold the planner's choice against each forced plan, on shapes that the targets do not cover.

python benchmarks/shapes.py [--rows N] [--data FOLDER] [--reduce] [PART OF A NAME]
"""

import argparse
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import tables

import sqlrough

DOMINANCE = {"relation": "dominance", "confidence": "granule"}
MOST_PLAIN_COMPARISONS = 5e9
Shape = tuple[str, Callable[[int], pd.DataFrame], dict[str, Any]]

criteria = partial(tables.criteria, seed=7)


def with_accounts(rows: int) -> pd.DataFrame:
    frame = criteria(rows, 6)
    frame.insert(0, "account", [f"k{each}" for each in np.random.default_rng(7).integers(rows // 10, size=rows)])
    return frame


def with_large_sets(rows: int, share: float) -> pd.DataFrame:
    frame, members = criteria(rows, 3), np.random.default_rng(7).random((rows, 500)) < share
    frame.insert(0, "tags", [np.flatnonzero(row).tolist() for row in members])
    return frame


def with_gaps(rows: int) -> pd.DataFrame:
    frame = criteria(rows)
    return frame.iloc[:, :-1].mask(np.random.default_rng(7).random((rows, 10)) < 0.3).assign(d=frame["d"])


def generated() -> Iterator[Shape]:
    for width in (1, 2, 4, 30, 300):
        yield f"{width} criteria", partial(criteria, width=width), DOMINANCE
    for width in (1, 3, 30):
        yield f"{width} continuous", partial(criteria, width=width, levels=None), DOMINANCE
    for width in (5, 300):
        yield f"{width} attributes, δ = 0.8", partial(tables.clustered, width=width, seed=7), {"delta": 0.8}
    yield "tolerance", partial(criteria, width=5, levels=None), {"relation": "tolerance"}
    yield "100 classes", partial(criteria, classes=100), DOMINANCE
    yield "100 classes, δ = 0.7", partial(criteria, classes=100), {"delta": 0.7}
    yield "independent", partial(criteria, correlation=0), DOMINANCE
    yield "correlated", partial(criteria, correlation=0.9), DOMINANCE
    yield "anti-correlated", partial(criteria, correlation=-0.8), DOMINANCE
    yield "heavy duplicates", partial(criteria, width=7, levels=4), DOMINANCE
    yield "a nominal of many values", with_accounts, DOMINANCE
    yield "sparse sets of 500", partial(with_large_sets, share=0.01), DOMINANCE
    yield "dense sets of 500", partial(with_large_sets, share=0.3), DOMINANCE
    yield "30% missing", with_gaps, DOMINANCE
    yield "30% missing, equality", with_gaps, {"missing": "match"}
    yield "weak", criteria, {"delta": "weak", "bins": None}
    yield "dominance, δ = 0.8, two-sided", criteria, {"relation": "dominance", "delta": 0.8, "target": 1}


def enlarged(frame: pd.DataFrame, times: int) -> pd.DataFrame:
    """Copies in which one cell in five comes from another row, so that they do not fold away."""
    if times == 1:
        return frame
    rng, copies = np.random.default_rng(7), pd.concat([frame] * times, ignore_index=True)
    own = np.arange(len(copies))
    for name in copies.columns[:-1]:
        copies[name] = copies[name].array[np.where(rng.random(len(own)) < 0.2, rng.permutation(own), own)]
    return copies


def compare(name: str, frame: pd.DataFrame, options: dict[str, Any], reduce: bool) -> None:
    seconds, results = {}, []
    comparisons = len(frame) ** 2 * (frame.shape[1] ** 2 / 4 if reduce else max(1, frame.shape[1] / 10))
    plain = comparisons < MOST_PLAIN_COMPARISONS
    wanted = {
        "auto": True,
        "bitmap": True,
        "pigeonhole": plain and options == {"delta": 0.8},
        "plain": plain,
        "masks": reduce and len(frame) < 4000,
    }
    plans = [plan for plan in wanted if wanted[plan]]
    with sqlrough.load(frame, decision=frame.columns[-1]) as table:
        for plan in plans:
            start, analysis = time.perf_counter(), sqlrough.Analysis(table, plan=plan, **options)
            results.append((analysis.reduce("monotone") if reduce else analysis.regions()).to_dict())
            seconds[plan] = time.perf_counter() - start
    assert all(result == results[0] for result in results), f"{name}: the plans disagree"
    times = " | ".join(f"{seconds[plan]:.2f}" if plan in seconds else "" for plan in wanted)
    print(f"| {name} | {len(frame):,} | {times} | {seconds['auto'] / min(seconds.values()):.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="")
    parser.add_argument("--rows", type=int, default=3_000, help="each shape is run at this size and at ten times it")
    parser.add_argument("--data", type=Path, help="run the CSV tables in this folder instead; the decision is last")
    parser.add_argument(
        "--most-rows", type=int, default=250_000, help="skip real tables that ten times would make larger"
    )
    parser.add_argument("--reduce", action="store_true", help="time the monotone reduct instead of the regions")
    given = parser.parse_args()
    print("| shape | rows | auto | bitmap | pigeonhole | plain | masks | auto / best |\n|" + " --- |" * 8)
    compare("(warm-up)", criteria(200), DOMINANCE, given.reduce)
    for file in sorted(given.data.glob(f"{given.only}*.csv*")) if given.data else ():
        frame = pd.read_csv(file, keep_default_na=False)
        for times in (1, 10) if 10 * len(frame) <= given.most_rows else (1,):
            for label, options in (("δ = 0.8", {"delta": 0.8}), ("dominance", DOMINANCE)):
                compare(f"{file.name.partition('.')[0]}, {label}", enlarged(frame, times), options, given.reduce)
    for name, make, options in () if given.data else generated():
        for rows in (given.rows, 10 * given.rows) if given.only in name else ():
            compare(name, make(rows), options, given.reduce)


if __name__ == "__main__":
    main()

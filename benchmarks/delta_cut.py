"""The δ-cut paper's experiment: ten values of δ and ten loss tables, and how often each of its claims holds.

python benchmarks/delta_cut.py FOLDER_OF_UCI_TABLES
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

import pandas as pd

import sqlrough
from sqlrough.reducts.sweep import TENTHS, random_losses

TABLES = {"annealing": "class", "dermatology": "class", "soybean-large": "class", "zoo": "type"}


def run(folder: Path, name: str, tenth: int) -> pd.DataFrame:
    with sqlrough.load(folder / f"{name}.csv", decision=TABLES[name], threads=1) as table:
        analysis, grid = sqlrough.Analysis(table, bins=None), ([TENTHS[tenth]], random_losses(10, seed=0))
        kept = analysis.sweep(*grid, methods=["monotone"], keep_boundary=True).df().query("method != 'all'")
        points = pd.concat([analysis.sweep(*grid).df(), kept.assign(method="kept")]).assign(table=name)
    print(f"{name}, δ = {float(TENTHS[tenth])}: done", file=sys.stderr, flush=True)
    return points


def main(folder: Path) -> None:
    with ProcessPoolExecutor() as pool:
        points = pd.concat(pool.map(run, *zip(*product([folder], TABLES, range(10)), strict=True)))
    wide = points.pivot(index=["table", "delta", "loss"], columns="method")
    claims = {
        "monotone: positive rows against all attributes": ("positive", "monotone", "all"),
        "monotone: boundary rows against all attributes": ("boundary", "monotone", "all"),
        "--keep-boundary: positive rows against all attributes": ("positive", "kept", "all"),
        "--keep-boundary: boundary rows against all attributes": ("boundary", "kept", "all"),
        "cost: cost against monotone": ("cost", "cost", "monotone"),
        "cost: quality against monotone": ("quality", "cost", "monotone"),
        "cost: time against monotone": ("seconds", "cost", "monotone"),
    }
    print(f"| lower / equal / higher | {' | '.join(TABLES)} |\n|" + " --- |" * 5)
    for claim, (figure, first, second) in claims.items():
        gaps = (wide[figure, first] - wide[figure, second]).astype(float).round(6)
        counts = [f"{(gaps[name] < 0).sum()} / {(gaps[name] == 0).sum()} / {(gaps[name] > 0).sum()}" for name in TABLES]
        print(f"| {claim} | {' | '.join(counts)} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""How often the genetic algorithm finds the least cost, on tables small enough to try every subset.

python benchmarks/genetic.py FOLDER_OF_UCI_TABLES
"""

import sys
from fractions import Fraction
from pathlib import Path

import pandas as pd

import sqlrough
from sqlrough.reducts import genetic
from sqlrough.reducts.criterion import ties
from sqlrough.reducts.history import SearchConstraints
from sqlrough.reducts.methods.cost import Cost

SEEDS = 20


def main(folder: Path) -> None:
    hits = runs = 0
    for name in ("zoo", "voting", "letter", "adult"):
        frame = pd.read_csv(next(folder.glob(f"{name}.csv*")), nrows=250)
        for delta in (0.6, 0.8, 1):
            table = sqlrough.load(frame, decision=frame.columns[-1])
            criterion = Cost(sqlrough.Analysis(table, delta=delta).regions().granules, Fraction(0))
            least = min(criterion.scores(genetic.all_subsets(criterion.everything, frozenset()))).value
            found = [
                criterion.score(criterion.find(criterion, SearchConstraints(), seed).subset) for seed in range(SEEDS)
            ]
            best = sum(ties(score.value, least) for score in found)
            print(f"{name}, {len(table.attributes)} attributes, δ = {delta}: {best} of {SEEDS}", flush=True)
            hits, runs = hits + best, runs + SEEDS
    print(f"{hits} of {runs} runs found the least cost")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

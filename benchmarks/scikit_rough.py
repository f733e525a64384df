"""scikit-rough's side. It runs in an environment of its own, and prints its result and time as JSON.

python scikit_rough.py regions|reduce FILE.csv RUNS [COLUMN TO DROP]
"""

import json
import sys
import time

import pandas as pd
from skrough.dataprep import prepare_factorized_data


def analyse(job: str, frame: pd.DataFrame) -> int:
    """The size of the positive region, or the length of a reduct."""
    x, x_counts, y, y_count = prepare_factorized_data(frame, frame.columns[-1])
    if job == "regions":
        from skrough.rough import get_positive_region

        return len(get_positive_region(x, x_counts, y, y_count, list(range(x.shape[1]))))
    from skrough.algorithms.reducts import get_approx_reduct_greedy_heuristic
    from skrough.disorder_measures import gini_impurity

    return len(get_approx_reduct_greedy_heuristic(x, y, gini_impurity, epsilon=0.0, seed=0)[0].attrs)


def main(job: str, file: str, runs: str, *dropped: str) -> None:
    frame = pd.read_csv(file).drop(columns=list(dropped))
    if int(runs) > 1:
        analyse(job, frame.head(200))  # compiles
    times = []
    for _ in range(int(runs)):
        start = time.perf_counter()
        result = analyse(job, frame)
        times.append(time.perf_counter() - start)
    print(json.dumps({"result": result, "seconds": min(times)}))


if __name__ == "__main__":
    main(*sys.argv[1:])

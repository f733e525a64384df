"""Every command on a tiny, a small, a wide and a long table, as a whole process; and the same call in a running Python.

python benchmarks/commands.py FOLDER_OF_UCI_TABLES
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd

import sqlrough

TABLES = ["zoo", "german-credit", "caravan", "shuttle"]
JOBS = {
    "describe": lambda analysis, _: analysis.table.describe(),
    "regions": lambda analysis, _: analysis.regions(),
    "relation --out pairs.parquet": lambda analysis, _: analysis.relation().write(FOLDER / "pairs.parquet"),
    "explain --row 1": lambda analysis, _: analysis.explain(1),
    "sql": lambda analysis, _: analysis.sql(),
    "reduce": lambda analysis, _: analysis.reduce(),
    "reduce --method monotone": lambda analysis, _: analysis.reduce("monotone"),
    "reduce --delta 0.8": lambda analysis, _: sqlrough.Analysis(analysis.table, delta=0.8).reduce(),
    "reduce --method cost": lambda analysis, _: analysis.reduce("cost"),
    "sweep --methods none": lambda analysis, _: analysis.sweep(methods=()),
    "rules": lambda analysis, _: analysis.rules(),
    "fit --out model": lambda analysis, _: analysis.fit(),
    "predict model": lambda analysis, source: sqlrough.Model.load(FOLDER / "model").predict(source).df(),
    "evaluate --folds 2": lambda analysis, _: analysis.evaluate(folds=2),
    "report": lambda analysis, _: analysis.report(),
}
_scratch = tempfile.TemporaryDirectory()
FOLDER = Path(_scratch.name)


def timed(job: str, source: Path, decision: str) -> str:
    name, *options = job.split()
    arguments = [*options, source] if name == "predict" else [source, "--decision", decision, *options]
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "sqlrough", name, *arguments], check=True, capture_output=True, cwd=FOLDER)
    middle = time.perf_counter()
    with sqlrough.load(source, decision=decision) as table:
        JOBS[job](sqlrough.Analysis(table), source)
    return f"{middle - start:.1f} / {time.perf_counter() - middle:.1f}"


def main(folder: Path) -> None:
    files = [next(folder.resolve().rglob(f"{name}.csv*")) for name in TABLES]
    print(f"| seconds, command / Python | {' | '.join(TABLES)} |\n|" + " --- |" * (1 + len(TABLES)))
    columns = [[timed(job, file, pd.read_csv(file, nrows=0).columns[-1]) for job in JOBS] for file in files]
    for job, *cells in zip(JOBS, *columns, strict=True):
        print(f"| `{job}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

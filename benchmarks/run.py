"""Run the product beside each baseline, check that they agree, and print a Markdown table.

python benchmarks/run.py [--quick] [--data FOLDER] [--scikit-rough PYTHON] [JOB NUMBERS]
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
import tables
from release import measure_release
from timing import RUNS, Timing, command, measure

import sqlrough

DOMINANCE = {"relation": "dominance", "confidence": "granule"}
TWO_SIDED = {"relation": "dominance", "target": 1}
CLASSICAL = {"alpha": 1, "beta": 0}
SCIKIT_ROUGH = Path(__file__).with_name("scikit_rough.py")
Make = Callable[[], pd.DataFrame]


@dataclass(frozen=True)
class Line:
    job: str
    ours: Timing
    baseline: str
    seconds: float
    target: float
    remark: str = ""
    fair: bool = True

    def __str__(self) -> str:
        ratio, memory = (
            self.seconds / self.ours.seconds,
            f"{self.ours.megabytes:,.0f}" if self.ours.megabytes else "",
        )
        verdict = "met" if ratio >= self.target and self.fair else "**missed**"
        cells = [
            self.job,
            f"{self.ours.seconds:.2f}",
            memory,
            self.baseline,
            f"{self.seconds:,.2f}",
            f"{ratio:.3g}×",
        ]
        return f"| {' | '.join(cells)} | {self.target:.3g}× {verdict}{self.remark} |"


def analysis(frame: pd.DataFrame, options: dict[str, Any]) -> sqlrough.Analysis:
    return sqlrough.Analysis(sqlrough.load(frame, decision=frame.columns[-1], attributes=frame.columns[:-1]), **options)


def regions(frame: pd.DataFrame, **options: Any) -> sqlrough.Regions:
    return analysis(frame, options).regions()


def reduct(frame: pd.DataFrame, method: str = "monotone", **options: Any) -> list[str]:
    return analysis(frame, options).reduce(method).reduct


def running_totals(result: sqlrough.Regions) -> pd.DataFrame:
    """Over the first so many rows: granule sizes, and the rows in them with d = 1."""
    return result.df(per_class=True).query("`class` == 1")[["granule", "support"]].cumsum()


def positive_rows(result: sqlrough.Regions) -> int:
    return result.positive


def baseline(frame: pd.DataFrame, name: str, probes: int, **more: Any) -> Any:
    """Without `probes`, the release's function of this name runs a whole search."""
    import baselines  # only here, so that Numba does not count towards the product's memory

    return getattr(baselines, name)(frame, min(probes, len(frame)), **more)


def flights(file: Path) -> pd.DataFrame:
    return pd.read_parquet(file).drop(columns=["flight_id", "date"])


def agree(job: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        sys.exit(f"{job}: the results differ: {ours} against {theirs}")


class Jobs:
    def __init__(self, quick: bool, data: Path | None, python: str | None) -> None:
        self.shrink, self.data, self.python = 10 if quick else 1, data, python

    def counting(self, job: str, make: Make, options: dict[str, Any], *rivals: tuple[Any, ...]) -> Iterator[Line]:
        """A rival is (label, function, target, share of the probes that it runs, further arguments)."""
        ours = measure(make, partial(regions, **options), running_totals)
        for label, name, target, share, more in rivals:
            probes = int(len(ours.result) * share)
            theirs = measure(make, partial(baseline, name=name, probes=probes, **more))
            agree(job, tuple(ours.result.iloc[probes - 1]), theirs.result)
            yield Line(
                job,
                ours,
                label + (f" ({share:.0%} of the rows, scaled)" if share < 1 else ""),
                theirs.seconds / share,
                target,
            )

    def scikit_rough(self, job: str, make: Make) -> Timing:
        with TemporaryDirectory() as folder:
            make().to_csv(file := Path(folder) / "table.csv", index=False)
            arguments = [str(self.python), str(SCIKIT_ROUGH), job, str(file), str(RUNS)]
            return Timing(**json.loads(subprocess.run(arguments, check=True, capture_output=True).stdout))

    def real(self, name: str) -> Make:
        assert self.data
        file = next(self.data.resolve().rglob(f"{name}.{'parquet' if name == 'flights' else 'csv*'}"))
        if file.suffix == ".parquet":
            return partial(flights, file)
        return partial(pd.read_csv, file, sep=";" if name == "bank-full" else ",", keep_default_na=False)

    def job_1(self) -> Iterator[Line]:
        make = partial(tables.criteria, rows := 100_000 // self.shrink)
        rivals = ("Numba", "numba_dominance", 6, 1, {}), ("plain join", "plain_join", 150, 1, {})
        yield from (lines := list(self.counting(f"dominance, {rows:,} × 10, 30 levels", make, DOMINANCE, *rivals)))
        two_sided = measure(make, partial(regions, **TWO_SIDED), positive_rows)
        yield Line("the same, two-sided", two_sided, "one-sided", lines[0].ours.seconds, 0.5)

    def job_2(self) -> Iterator[Line]:
        make = partial(tables.criteria, rows := 1_000_000 // self.shrink)
        yield from self.counting(
            f"dominance, {rows:,} × 10", make, DOMINANCE, ("Numba", "numba_dominance", 20, 0.02, {})
        )

    def job_3(self) -> Iterator[Line]:
        make = partial(tables.criteria, rows := 100_000 // self.shrink, levels=None)
        yield from self.counting(
            f"dominance, {rows:,} × 10 continuous", make, DOMINANCE, ("Numba", "numba_dominance", 4, 1, {})
        )

    def job_4(self) -> Iterator[Line]:
        make, rival = (
            partial(tables.five_kinds, rows := 100_000 // self.shrink),
            ("plain join", "plain_join_five_kinds", 30, 1, {}),
        )
        yield from self.counting(f"dominance, {rows:,} × 10, five kinds, 5% missing", make, DOMINANCE, rival)

    def job_5(self) -> Iterator[Line]:
        make = partial(tables.clustered, rows := 50_000 // self.shrink)
        for quorum in (4, 10, 14, 16, 18):
            rivals = [("NumPy", "numpy_delta_cut", 2, 1, {"quorum": quorum})]
            rivals += [("Numba", "numba_delta_cut", 2, 1, {"quorum": quorum})] * (quorum >= 16)
            yield from self.counting(f"δ = {quorum / 20}, {rows:,} × 20", make, {"delta": quorum / 20}, *rivals)

    def job_6(self) -> Iterator[Line]:
        make, work = partial(tables.uniform, rows := 1_000_000 // self.shrink), partial(regions, **CLASSICAL)
        job, ours, theirs = (
            f"equality, {rows:,} × 30",
            measure(make, work, positive_rows),
            self.scikit_rough("regions", make),
        )
        agree(job, ours.result, theirs.result)
        yield Line(job, ours, "scikit-rough", theirs.seconds, 2)
        larger = measure(partial(tables.uniform, 10 * rows), work, positive_rows)
        yield Line(f"equality, {10 * rows:,} × 30", larger, "a tenth of the rows", ours.seconds, 1 / 12)

    def _equality_reduct(self, job: str, make: Make, target: float) -> Iterator[Line]:
        ours, theirs = measure(make, partial(reduct, **CLASSICAL)), self.scikit_rough("reduce", make)
        lengths = f"; {len(ours.result)} attributes against {theirs.result}"
        yield Line(job, ours, "scikit-rough", theirs.seconds, target, lengths, len(ours.result) <= theirs.result)

    def job_7(self) -> Iterator[Line]:
        rows = 1_000_000 // self.shrink
        yield from self._equality_reduct(f"equality reduct, {rows:,} × 30", partial(tables.uniform, rows), 7)

    def job_8(self) -> Iterator[Line]:
        yield from self._equality_reduct("equality reduct, connect-4", self.real("connect-4"), 2)

    def job_9(self) -> Iterator[Line]:
        for method in ("entropy", "positive"):
            job, make = f"`{method}` under dominance, letter", self.real("letter")
            ours = measure(make, partial(reduct, method=method, **DOMINANCE))
            theirs = measure_release(make, partial(baseline, name="dominance_reduct", method=method))
            agree(job, ours.result, theirs.result)
            yield Line(job, ours, "Numba scoring", theirs.seconds, 3)

    def job_10(self) -> Iterator[Line]:
        for name in ("annealing", "dermatology", "soybean-large")[: 3 if self.shrink == 1 else 1]:
            job, make = f"`cost` at δ = 0.8, {name}", self.real(name)
            ours = measure(make, partial(reduct, method="cost", delta=0.8, bins=None))
            theirs = measure_release(make, partial(baseline, name="least_cost_reduct", delta=0.8))
            agree(job, ours.result, theirs.result)
            yield Line(job, ours, "NumPy scoring", theirs.seconds, 2)

    def job_11(self) -> Iterator[Line]:
        assert self.data
        for name, decision, dropped in (("zoo", "type", ["animal"]), ("mushroom", "class", [])):
            for job in ("regions", "reduce"):
                file, options = (
                    self.data / f"{name}.csv",
                    ["--alpha=1", "--beta=0", "--json", f"--decision={decision}"],
                )
                ours = command([sys.executable, "-m", "sqlrough", job, file, *options])
                theirs = command([self.python, SCIKIT_ROUGH, job, file, 1, *dropped])
                if job == "regions":
                    agree(name, ours.result["positive"], theirs.result["result"])
                yield Line(f"whole `{job}` command, {name}", ours, "scikit-rough script", theirs.seconds, 2)

    def job_12(self) -> Iterator[Line]:
        cases = [(f"dominance, {(rows := 200_000 // self.shrink):,} × 10", partial(tables.criteria, rows), TWO_SIDED)]
        cases += [(f"δ = 0.8, {name}", self.real(name), {"delta": 0.8}) for name in ("bank-full", "flights")]
        for name, make, options in cases:
            once = measure(make, partial(regions, **options), positive_rows).seconds
            for method in ("monotone", "positive"):
                ours = measure(make, partial(reduct, method=method, **options))
                remark = f"; at most {3 * once + 3:.1f} s; keeps {len(ours.result)}"
                yield Line(f"`{method}`, {name}", ours, "`regions`", once, once / (3 * once + 3), remark)

    def job_13(self) -> Iterator[Line]:
        make, work = self.real("churn"), partial(reduct, method="cost", delta=0.8)
        ours, theirs, judge = measure(make, work), measure_release(make, work), analysis(make(), {"delta": 0.8})
        own, other = (judge.regions(each.result).cost or 0 for each in (ours, theirs))
        remark = f"; cost {own:.4g} against {other:.4g}"
        yield Line("`cost` at δ = 0.8, churn", ours, "release 0.1.0", theirs.seconds, 10, remark, own <= other)

    def job_14(self) -> Iterator[Line]:
        rows, work = 500_000 // self.shrink, partial(regions, **DOMINANCE)
        for width, target in ((1, 20), (2, 7), (3, 4)):
            job, make = f"dominance, {rows:,} × {width} continuous", partial(tables.criteria, rows, width, None)
            ours, theirs = measure(make, work, positive_rows), measure_release(make, work, positive_rows)
            agree(job, ours.result, theirs.result)
            yield Line(job, ours, "release 0.1.0", theirs.seconds, target)
            if width < 3:
                larger = measure(partial(tables.criteria, 10 * rows, width, None), work, positive_rows)
                yield Line("ten times the rows", larger, "a tenth of the rows", ours.seconds, 1 / 20)

    def job_15(self) -> Iterator[Line]:
        make = partial(tables.measurements, rows := 100_000 // self.shrink)
        job, rival = f"tolerance, {rows:,} × 10 continuous", ("Numba", "numba_tolerance", 2, 1, {})
        yield from self.counting(job, make, {"relation": "tolerance"}, rival)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", type=int, default=range(1, 16))
    parser.add_argument("--quick", action="store_true", help="a tenth of the rows; the targets are for the full size")
    parser.add_argument("--data", type=Path, help="a folder of UCI tables as CSV, with the decision last")
    parser.add_argument(
        "--scikit-rough", metavar="PYTHON", help="a Python with scikit-rough 0.1.3 and scikit-learn 1.6.1"
    )
    given = parser.parse_args()
    jobs = Jobs(given.quick, given.data, given.scikit_rough)
    print("| # | job | seconds | peak MB | baseline | its seconds | ratio | target |\n|" + " --- |" * 8)
    for number in given.jobs:
        if (8 <= number <= 13 and not given.data) or (number in (6, 7, 8, 11) and not given.scikit_rough):
            print(f"Skipped job {number}: it needs --data or --scikit-rough.", file=sys.stderr)
            continue
        for line in getattr(jobs, f"job_{number}")():
            print(f"| {number} {line}", flush=True)


if __name__ == "__main__":
    main()

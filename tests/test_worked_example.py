"""The lattice paper's patients. The figures follow from the definitions; docs/definitions.md lists its misprints."""

from fractions import Fraction
from itertools import combinations

import pandas as pd
import pytest

import sqlrough

from samples import DATA, PAPER

ATTRIBUTES = ["a1", "a2", "a3", "a4", "a5"]


def patients(mended=False):
    """The paper's later figures assume that x10's a4 is 0.8, where its table has 0.6."""
    frame = pd.read_csv(DATA / "patients.csv")
    if mended:
        frame.loc[9, "a4"] = 0.8
    return sqlrough.Analysis(sqlrough.load(frame, decision="d", id="patient"), **PAPER)


def minimal(good):
    subsets = [set(each) for size in range(6) for each in combinations(ATTRIBUTES, size) if good(list(each))]
    return sorted(sorted(subset) for subset in subsets if not any(other < subset for other in subsets))


def without_each(analysis):
    return [analysis.regions([other for other in ATTRIBUTES if other != name]) for name in ATTRIBUTES]


def test_kinds_are_recognised_as_typed():
    table = sqlrough.load(DATA / "patients.csv", decision="d", id="patient")
    kinds = [column.kind for column in table.describe().columns[1:6]]
    assert kinds == ["real", "set", "interval", "real", "intuitionistic"]


def test_thresholds():
    thresholds = patients().settings.thresholds
    assert (thresholds.alpha, thresholds.beta) == (Fraction(17, 24), Fraction(1, 2))


def test_granules():
    pairs = patients().relation().df()
    granules = [[int(y[1:]) for y in pairs.y[pairs.x == f"x{x}"]] for x in range(1, 11)]
    assert granules == [
        [1, 2, 4, 7, 10], [2], [1, 2, 3, 4, 7, 10], [4], [5, 6, 7, 8, 10],
        [6, 8], [7], [8], [4, 5, 6, 7, 8, 9, 10], [10],
    ]  # fmt: skip


def test_confidence_and_regions():
    regions = patients().regions()
    lines = regions.df(per_class=True).query("`class` == 0")
    assert list(lines.confidence) == [4 / 5, 1, 2 / 3, 1, 3 / 5, 0, 1, 0, 4 / 7, 1]
    assert "".join(lines.region.str[0]).upper() == "PPBPBNPNBP"
    assert regions.quality == 0.7


@pytest.mark.parametrize(
    ("mended", "whole", "removals"),
    [(False, 6.038, [6.038, 6.842, 7.855, 6.238, 8.736]), (True, 6.238, [6.238, 7.042, 8.330, 6.238, 9.011])],
)
def test_rough_entropy(mended, whole, removals):
    analysis = patients(mended)
    assert analysis.regions().entropy == pytest.approx(whole, abs=5e-4)
    assert [each.entropy for each in without_each(analysis)] == pytest.approx(removals, abs=5e-4)
    significance = list(analysis.reduce("entropy").significance.values())
    assert significance == pytest.approx([each - whole for each in removals], abs=1e-3)


@pytest.mark.parametrize(
    ("mended", "core", "reducts"),
    [
        (False, ["a2", "a3", "a4", "a5"], [["a2", "a3", "a4", "a5"]]),
        (True, ["a2", "a3", "a5"], [["a1", "a2", "a3", "a5"], ["a2", "a3", "a4", "a5"]]),
    ],
)
def test_entropy_core_and_reducts(mended, core, reducts):
    analysis = patients(mended)
    result = analysis.reduce("entropy")
    assert (result.core, result.reduct) == (core, reducts[0])
    assert minimal(lambda subset: analysis.regions(subset).pairs == analysis.regions().pairs) == reducts


def test_positive_region_significance_and_reducts():
    analysis = patients()
    result = analysis.reduce("positive")
    assert list(result.significance.values()) == [0, 0, 3 / 7, 0, 1 / 7]
    assert result.reduct == ["a1", "a3", "a5"]
    assert minimal(lambda subset: analysis.regions(subset).quality >= 0.7) == [
        ["a1", "a3", "a5"],
        ["a3", "a4", "a5"],
    ]
    assert analysis.regions(["a2", "a3", "a5"]).quality == 0.2


def test_without_a5_only_x6_leaves_the_positive_region():
    analysis = patients()
    before, after = (
        set(each.df().query("region == 'positive'").patient) for each in (analysis.regions(), without_each(analysis)[4])
    )
    assert before ^ after == {"x6"}

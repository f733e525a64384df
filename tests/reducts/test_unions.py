"""Ordered decisions, by the dominance-based approach."""

from fractions import Fraction
from itertools import pairwise

import pytest

from sqlrough.reducts import estimates

from samples import DATA, sample


@pytest.mark.parametrize("plan", ["auto", "bitmap"])
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.engines(every=24)
def test_unions(seed, plan):
    table = sample(seed, rows=25, classes=4, relation="dominance", delta=1, target=None)
    reference, result = table.reference(), table.analysis(plan).unions()
    rated, rows = reference.decisions, reference.universe

    def contradictions(subset):
        return sorted((y, x) for x in rows for y in reference.granule(x, subset) if rated[y] < rated[x])

    def consistent(subset):
        return set(rows) - {row for pair in contradictions(subset) for row in pair}

    everything = reference.everything
    pairs = result.contradictions().df()
    assert list(zip(pairs.better, pairs.worse, strict=True)) == [
        (reference.numbers[y], reference.numbers[x]) for y, x in contradictions(everything)
    ]
    assert (result.consistent, result.contradicting_pairs) == (len(consistent(everything)), len(pairs))
    assert list(result.lines().df().consistent) == [x in consistent(everything) for x in rows]
    for name, approximation in result.unions.items():
        table.options |= {"target": name, "confidence": "two-sided", "alpha": 1, "beta": 0}
        summary = table.reference().summary()
        assert (approximation.lower, approximation.boundary) == (summary["positive"], summary["boundary"])
    good = [subset for subset in reference.subsets() if consistent(subset) == consistent(everything)]
    reducts = {subset for subset in good if not any(other < subset for other in good)}
    assert set(map(table.subset, result.reduce(all=True).reducts)) == reducts
    assert table.subset(result.reduce().reduct) in reducts


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.engines
@pytest.mark.slow_on_spark
def test_variable_consistency_and_suspects(seed, engine, monkeypatch):
    monkeypatch.setattr(estimates, "MOST_JOINED_IN_FULL", 4 if seed % 2 else 1000)
    table, share = sample(seed, rows=40, classes=4, relation="dominance", delta=1, target=None), Fraction(seed % 4, 12)
    reference, result = table.reference(), table.analysis().unions(consistency=share)
    rated, rows, labels = reference.decisions, set(reference.universe), sorted(set(reference.decisions))

    def doubtful(subset):
        """For each union, its members that are not in its lower approximation."""
        found = {}
        for low, high in pairwise(labels):
            up = {x for x in rows if rated[x] >= high}
            found[f">={high}"] = up, {x for x in up if len(reference.granule(x, subset) - up) > share * len(rows - up)}
            below = {x: sum(x in reference.granule(y, subset) for y in up) for x in rows - up}
            found[f"<={low}"] = rows - up, {x for x in below if below[x] > share * len(up)}
        return found

    def quality(subset):
        return len(rows.difference(*(each for _, each in doubtful(subset).values())))

    whole = reference.everything
    assert {name: each.lower for name, each in result.unions.items()} == {
        name: len(union - out) for name, (union, out) in doubtful(whole).items()
    }
    good = [subset for subset in reference.subsets() if quality(subset) == quality(whole) == result.consistent]
    reducts = {subset for subset in good if not any(other < subset for other in good)}
    assert table.subset(result.reduce().reduct) in reducts == set(map(table.subset, result.reduce(all=True).reducts))

    def pairs(classes):
        return [(y, x) for x in rows for y in reference.granule(x, whole) if classes[y] < classes[x]]

    counts = [sum(x in pair for pair in pairs(rated)) for x in sorted(rows)]
    assert list(result.lines().df().contradictions) == counts
    assert [each.contradictions for each in result.suspects] == sorted(filter(None, counts), reverse=True)[:10]
    for each in result.suspects[:3]:
        x = reference.numbers.index(int(each.id))
        moved = {label: sum(x in pair for pair in pairs([*rated[:x], label, *rated[x + 1 :]])) for label in labels}
        assert moved[int(each.fits)] == each.would_have == min(moved.values())
    if any(counts):
        least = sorted(counts, reverse=True)[result.set_aside.rows - 1]
        surely, perhaps = ({x for x in rows if counts[x] >= bound} for bound in (least + 1, least))
        gone = [sum(bool(aside.intersection(pair)) for pair in pairs(rated)) for aside in (surely, perhaps)]
        assert gone[0] <= len(pairs(rated)) / 2 < result.set_aside.pairs <= gone[1]


def test_on_the_command_line(run, tmp_path):
    shown = run(
        "unions", DATA / "patients.csv", "--decision=d", "--id=patient", "--contradictions", tmp_path / "pairs.csv"
    )
    assert ">=1" in shown.out and "Quality" in shown.out
    assert (tmp_path / "pairs.csv").read_text().startswith("better,better_rated,worse,worse_rated\nx2,0,x1,1\n")
    assert "ordered decision" in run("unions", DATA / "wdbc.csv", "--decision=diagnosis").err

"""Ordered decisions, by the dominance-based approach."""

import pytest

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


def test_on_the_command_line(run, tmp_path):
    shown = run(
        "unions", DATA / "patients.csv", "--decision=d", "--id=patient", "--contradictions", tmp_path / "pairs.csv"
    )
    assert ">=1" in shown.out and "Quality" in shown.out
    assert (tmp_path / "pairs.csv").read_text().startswith("better,better_rated,worse,worse_rated\nx2,0,x1,1\n")
    assert "ordered decision" in run("unions", DATA / "wdbc.csv", "--decision=diagnosis").err

"""The δ-cut paper's propositions."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from sqlrough import Loss

from samples import sample


def approximations(table):
    lines = table.analysis().regions().df(per_class=True)
    cells = list(zip(lines["row"] - 1, lines["class"], lines["region"], strict=True))
    lower = {(x, label) for x, label, region in cells if region == "positive"}
    return lower, {(x, label) for x, label, region in cells if region != "negative"}


def classical(table):
    reference = table.reference()
    cells = [
        (x, int(label), reference.granule(x, reference.everything), concept)
        for x in reference.universe
        for label, concept in reference.concepts.items()
    ]
    lower = {(x, label) for x, label, granule, concept in cells if granule <= concept}
    return lower, {(x, label) for x, label, granule, concept in cells if granule & concept}


def nominal_table(seed, **options):
    return sample(seed, 40, ["nominal"] * 4, levels=3, classes=3, gaps=0, relation="equality", target=None, **options)


@pytest.mark.parametrize("seed", range(6))
def test_at_delta_one_the_model_is_yaos(seed):
    table = nominal_table(seed, delta=1, loss={})
    sizes, hits = Counter(table.rows), Counter(zip(table.rows, table.decisions, strict=True))
    shares = {
        (x, label): Fraction(hits[row, label], sizes[row])
        for x, row in enumerate(table.rows)
        for label in set(table.decisions)
    }
    lower, upper = approximations(table)
    assert lower == {cell for cell, share in shares.items() if share >= Fraction(3, 4)}
    assert upper == {cell for cell, share in shares.items() if share > Fraction(1, 4)}


@pytest.mark.parametrize("seed", range(6))
def test_with_free_deferrals_it_is_the_classical_delta_cut_rough_set(seed):
    free = {"pn": 1, "np": 1, "bp": 0, "bn": 0}
    assert Loss(**free).thresholds.classical
    table = nominal_table(seed, delta=[0.5, 0.75, 1][seed % 3], loss=free)
    assert approximations(table) == classical(table)


@pytest.mark.parametrize("seed", range(9))
def test_our_approximations_lie_between_the_classical_ones(seed):
    rng = random.Random(seed)
    loss = {
        "bp": rng.randint(0, 5),
        "bn": rng.randint(0, 5),
        "np": rng.randint(6, 20),
        "pn": rng.randint(6, 20),
    }
    table = nominal_table(seed, delta=[0.5, 0.75, 1][seed % 3], loss=loss)
    (lower, upper), (classical_lower, classical_upper) = approximations(table), classical(table)
    assert classical_lower <= lower <= upper <= classical_upper

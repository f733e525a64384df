import random
from fractions import Fraction
from itertools import combinations_with_replacement

import pytest

from sqlrough import Loss
from sqlrough.models.confidences import NO_EVIDENCE, STEPS, Step, within_budgets


@pytest.mark.parametrize("seed", range(20))
def test_a_budget_gets_the_least_loss_of_all_thresholds(seed):
    rng, targeted = random.Random(seed), bool(seed % 3)
    places = [*rng.sample([0, STEPS - 1, *range(50, 950, 70)], 8), *[NO_EVIDENCE] * (seed % 4 == 0)]
    rows = [(step, rng.random() < step / STEPS) for step in places for _ in range(rng.randint(1, 9))]
    loss = Loss(np=rng.randint(3, 9), pn=rng.randint(3, 9), bp="1/2", bn=2, pp="1/4")

    def outcome(low, high):
        regions = [0 if step >= high else 2 if 0 <= step < low else 1 for step, _ in rows]
        own = zip(regions, rows, strict=True)
        lost = sum(loss.of(region, inside) if targeted or not region else loss.bp for region, (_, inside) in own)
        return lost / len(rows), Fraction(regions.count(1), len(rows))

    pairs = combinations_with_replacement(sorted({0, STEPS, *places} - {NO_EVIDENCE}), 2)
    every = [outcome(low, high) for low, high in pairs if targeted or not low]
    shares, steps = (
        [Fraction(n, 10) for n in range(11)],
        [Step(step, True, inside, not inside) for step, inside in rows],
    )
    for share, found in zip(shares, within_budgets(steps, loss, targeted, shares), strict=True):
        best = min(each for each in every if each[1] <= max(share, min(deferred for _, deferred in every)))
        assert outcome(found.low, found.high) == best and (found.loss, found.deferred) == pytest.approx(best)

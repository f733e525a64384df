"""What long work says about itself."""

import itertools
from types import SimpleNamespace

import pytest

from sqlrough.cli import progress
from sqlrough.granules.plans import base


@pytest.mark.parametrize(("seconds", "said"), [(7.4, "7 seconds"), (94, "90 seconds"), (1300, "20 minutes")])
def test_times_claim_one_digit(seconds, said):
    assert progress._roughly(seconds) == said


def test_a_long_count_says_how_much_is_left_at_its_pace(run, monkeypatch):
    for module in (base, progress):  # each look at the clock finds it 20 seconds later
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=itertools.count(0, 20).__next__))
    monkeypatch.setattr(base.JoinPlan, "slices", lambda *_: 4)
    err = run("regions", "data/patients.csv", "--decision", "d", "--delta", "0.6", "--threads", "1").err
    assert [line for line in err.splitlines() if "left" in line] == [
        f"Comparing rows: {done} of 4, about {left} seconds left in this count"
        for done, left in ((1, 60), (2, 40), (3, 20))
    ]

from fractions import Fraction

import pandas as pd
import pytest

import sqlrough
from sqlrough.reducts import estimates
from sqlrough.reducts.estimates import base, groups

from samples import sample

GOLF = "shhwn shhsn ohhwy rmhwy rcnwy rcnsn ocnsy smhwn scnwy rmnwy smnsy omhsy ohnwy rmhsn"


def test_quinlans_golf_rows():
    frame = pd.DataFrame(map(list, GOLF.split()), columns=["outlook", "temperature", "humidity", "wind", "play"])
    analysis = sqlrough.Analysis(sqlrough.load(frame, decision="play"))
    found = analysis.reduce("majority", epsilon="4/14", all=True).reducts
    assert sorted(found) == [["humidity"], ["outlook"], ["temperature", "wind"]]
    assert analysis.reduce("majority", epsilon="4/14", smallest=True).reduct == ["outlook"]


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.engines
@pytest.mark.slow_on_spark
def test_against_the_definition(seed, engine, monkeypatch):
    plain = {"relation": "equality", "delta": 1, "missing": None, "low": ()} if seed % 4 == 1 else {}
    table, epsilon = sample(seed, rows=40, target=None, confidence="granule", **plain), Fraction(seed % 3, 10)
    reference = table.reference()
    majority = reference.majority
    good = {each for each in reference.subsets() if majority(each) >= majority(reference.everything) - epsilon}
    listed = table.analysis().reduce("majority", epsilon=epsilon, all=True).reducts
    assert set(map(table.subset, listed)) == {each for each in good if not any(other < each for other in good)}
    for module, name in ((estimates, "MOST_JOINED_IN_FULL"), (base, "MOST_COUNTED_AT_ONCE"), (groups, "GROUPED_ROWS")):
        monkeypatch.setattr(module, name, 4 if seed % 2 else 10**6)
    found = table.subset(table.analysis().reduce("majority", epsilon=epsilon).reduct)
    assert found in good and not any(found - {place} in good for place in found)

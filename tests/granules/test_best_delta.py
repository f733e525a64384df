from fractions import Fraction

import pandas as pd
import pytest

import sqlrough

from samples import DATA, sample


@pytest.mark.parametrize("seed", range(12))
def test_auto_takes_the_least_leave_one_out_loss(seed):
    table = sample(seed, rows=30, loss={"np": 5})
    table.options = {name: each for name, each in table.options.items() if name not in ("alpha", "beta")}
    losses, count = {}, len(table.kinds)
    for quorum in range(1, count + 1):
        table.options["delta"] = Fraction(quorum, count)
        losses[quorum] = table.analysis().regions().loo_loss
    table.options["delta"] = "auto"
    found = table.analysis().regions()
    assert (found.loo_loss, -found.quorum) == min((loss, -quorum) for quorum, loss in losses.items())


@pytest.mark.slow
def test_auto_on_many_attributes_and_in_other_commands(run):
    source = [DATA / "wdbc.csv", "--decision", "diagnosis", "--target", "malignant"]
    table = sqlrough.load(source[0], decision="diagnosis")
    every = sqlrough.Analysis(table, target="malignant").sweep([Fraction(n, 30) for n in range(1, 31)], methods=())
    found = run("regions", *source, "--delta", "auto", "--json").json
    assert found["loo_loss"] == min(point["loo_loss"] for point in every.points)
    assert run("regions", *source, "--delta", found["delta"], "--json").json == found
    [point] = run("sweep", *source, "--delta", "auto", "--methods", "none", "--json").json["points"]
    assert point["delta"] == found["delta"]
    assert "needs losses" in run("regions", *source, "--delta", "auto", "--alpha", 1, "--beta", 0).err


def test_a_summary_opens_with_rows_that_stand_alone_and_names_the_classes():
    frame = pd.DataFrame({"a": list("pqrstu"), "churn": ["yes", "no"] * 3})
    said = " ".join(str(sqlrough.Analysis(sqlrough.load(frame, decision="churn"), target="yes").regions()).split())
    assert said.startswith("100% of the rows stand alone") and "--delta auto" in said
    assert "4 to accept as 'yes' a row that is 'no' (pn), 4 to reject one that is 'yes' (np)" in said

"""Wide tables are read and encoded in groups of columns, which must change nothing."""

import numpy as np
import pandas as pd
import pytest

import sqlrough
from sqlrough import SqlroughError

from samples import on_engine

WIDTH, ROWS = 120, 12
WRITTEN = [
    lambda level: f"{level},5",
    lambda level: f"{13 + level}/02/2024",
    lambda level: f"{level}%",
    lambda level: str(level * 100),
    lambda level: "{" + ",".join(f"e{each}" for each in range(40 * level)) + "}",
]


def levels():
    """Each row is much like the next, so that some dominate others on so many columns."""
    rng = np.random.default_rng(0)
    return np.arange(ROWS)[:, None] // 4 + (rng.random((ROWS, WIDTH)) < 0.01)


def written(numbers):
    columns = {f"a{place}": list(map(WRITTEN[place % len(WRITTEN)], numbers[:, place])) for place in range(WIDTH)}
    return pd.DataFrame(columns | {"d": [0, 1] * (ROWS // 2)})


def dominating(table):
    return list(sqlrough.Analysis(table, relation="dominance", confidence="granule").regions().df().granule)


@pytest.mark.parametrize("form", ["frame", "csv", "parquet"])
def test_every_column_counts(form, tmp_path):
    source = written(numbers := levels())
    if form != "frame":
        pytest.importorskip("pyarrow")
        getattr(source, f"to_{form}")(source := tmp_path / f"t.{form}", index=False)
    expected = [int((numbers >= row).all(axis=1).sum()) for row in numbers]
    assert len(set(expected)) > 3 and dominating(sqlrough.load(source, decision="d")) == expected


@pytest.mark.engines
@pytest.mark.slow_on_spark
def test_many_ranked_columns():
    numbers = np.arange(70)[:, None] / 7 + np.random.default_rng(0).random((70, 52))
    table = sqlrough.load(on_engine(pd.DataFrame(numbers).add_prefix("a").assign(d=0)), decision="d")
    assert dominating(table) == [(numbers >= row).all(axis=1).sum() for row in numbers]


def test_a_faulty_cell_in_a_late_column_is_named():
    frame = written(levels())
    frame.loc[4, "a116"] = "31/02/2024"
    with pytest.raises(SqlroughError, match="'a116', row 5"):
        sqlrough.load(frame, decision="d")


@pytest.mark.slow
def test_new_rows_keep_their_order_and_numbers(tmp_path):
    (frame := written(levels())).to_csv(path := tmp_path / "t.csv", index=False)
    table = sqlrough.load(path, decision="d", attributes=frame.columns[:-1])
    model = sqlrough.Analysis(table, delta=1, bins=None).fit(smoothing=0)
    decided = model.predict(path).df()
    assert list(decided.row) == list(range(1, ROWS + 1)) and list(decided.actual) == list(frame.d)
    assert list(decided.granule) == [(levels() == row).all(axis=1).sum() for row in levels()]

import gc

import pandas as pd
import pytest

import sqlrough
from sqlrough.engines import DuckDB, Rel


def test_work_tables_do_not_wait_for_the_cycle_collector():
    """A long join builds an index for each slice, and they must not pile up."""

    def alive():
        return {each.sql for each in gc.get_objects() if type(each) is Rel}

    frame = pd.DataFrame({"a": range(300), "b": [n * 7 % 31 for n in range(300)], "d": [0, 1, 1] * 100})
    gc.collect()
    gc.disable()
    try:
        with sqlrough.load(frame, decision="d") as table:
            regions = sqlrough.Analysis(table, relation="dominance", target=1, plan="bitmap").regions()
            before = alive()
            gc.collect()
            assert regions.rows == 300 and alive() == before
    finally:
        gc.enable()


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_work_side_by_side_may_nest_and_fail(threads):
    engine = DuckDB(threads)

    def product(a, b):
        if (a, b) == (9, 2):
            raise ValueError("the cause")
        return engine.run(f"SELECT {a} * {b}")[0][0]

    def line(a):
        return engine.each(lambda b: product(a, b), range(4))

    assert engine.each(line, range(6)) == [[a * b for b in range(4)] for a in range(6)]
    with pytest.raises(ValueError, match="the cause"):
        engine.each(line, range(12))
    engine.close()

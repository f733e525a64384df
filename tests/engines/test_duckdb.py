import gc
import threading
import time
from concurrent.futures import CancelledError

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


def test_a_failure_stops_work_that_is_between_statements():
    engine, begun, stopped = DuckDB(2), threading.Event(), []

    def work(fails):
        if fails:
            begun.wait()
            raise ValueError("the cause")
        begun.set()
        while not engine._stopping:
            time.sleep(0.001)
        with pytest.raises(CancelledError):
            engine.run("SELECT 1")
        stopped.append(True)

    with pytest.raises(ValueError, match="the cause"):
        engine.each(work, [True, False])
    assert stopped and engine.each(engine.run, ["SELECT 1", "SELECT 2"]) == [[(1,)], [(2,)]]
    engine.close()

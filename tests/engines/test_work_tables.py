import gc

import pandas as pd

import sqlrough
from sqlrough.engines import Rel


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

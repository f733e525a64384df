"""Seeded random tables, each as the product reads it and as the reference holds it."""

import random
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd
import pytest

import sqlrough

from reference import Reference

DATA = Path(__file__).parent.parent / "data"
RELEASED = Path(__file__).parent / "released"
KINDS = ("nominal", "real", "ordinal", "fuzzy", "set", "interval", "intuitionistic")
PAPER = {"relation": "dominance", "confidence": "granule", "loss": "pp=0,bp=7,np=9,pn=19,bn=2,nn=0"}
LOSSES = (
    {},
    {"bp": 3, "bn": 3},
    {"pp": 0.5, "bp": 0.7, "nn": 0.1, "pn": 1.3},
    {"bp": 3, "np": 20, "pn": 2.1},
)
SPARK = None
"""The session, while a test runs on Spark."""


def on_engine(frame):
    """A pandas frame as the engine under test would be given it."""
    if SPARK is None:
        return frame
    types = {"f": "double", "i": "long", "O": "string", "b": "boolean", "M": "timestamp_ntz"}
    schema = ", ".join(f"{name} {types[dtype.kind]}" for name, dtype in frame.dtypes.items())
    rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    plain = [[each.to_pydatetime() if isinstance(each, pd.Timestamp) else each for each in row] for row in rows]
    return SPARK.createDataFrame(plain, schema)


def random_value(rng, kind, levels):
    if kind == "set":
        return frozenset(f"e{each}" for each in range(levels) if rng.random() < 0.5)
    if kind == "interval":
        return tuple(sorted(rng.randrange(levels) / 4 for _ in range(2)))
    if kind == "intuitionistic":
        membership = rng.randrange(min(levels, 11))
        return membership / 10, rng.randrange(11 - membership) // 4 * 4 / 10
    level = rng.randrange(levels)
    return {"nominal": f"v{level}", "real": level * 1.5 - 3, "ordinal": level, "fuzzy": level / levels}[kind]


def as_typed(kind, value):
    if value is None or kind in ("nominal", "real", "fuzzy"):
        return value
    if kind == "set":
        return "{" + ", ".join(value) + "}"
    return {"ordinal": "step {}", "interval": "[{0[0]}, {0[1]}]", "intuitionistic": "<{0[0]}, {0[1]}>"}[kind].format(
        value
    )


@dataclass
class Sample:
    rows: list
    kinds: list
    decisions: list
    options: dict

    @property
    def names(self):
        return [f"c{place}" for place in range(len(self.kinds))]

    def frame(self):
        columns = {
            name: pd.Series(
                [as_typed(kind, row[place]) for row in self.rows],
                dtype=float if kind in ("real", "fuzzy") else object,
            )
            for place, (name, kind) in enumerate(zip(self.names, self.kinds, strict=True))
        }
        return pd.DataFrame(columns | {"d": pd.Series(self.decisions, dtype="Int64")})

    def schema(self):
        order = [f"step {level}" for level in range(100)]
        columns = zip(self.names, self.kinds, strict=True)
        return {
            "columns": {
                name: {"kind": kind} | ({"order": order} if kind == "ordinal" else {}) for name, kind in columns
            }
        }

    def arguments(self):
        options = dict(self.options)
        options["prefer_low"] = [self.names[place] for place in options.pop("low", ())]
        if "loss" in options:
            options["loss"] = sqlrough.Loss(**options["loss"])
        return options

    def analysis(self, plan="auto", **load):
        table = sqlrough.load(on_engine(self.frame()), decision="d", schema=self.schema(), **load)
        return sqlrough.Analysis(table, plan=plan, **self.arguments())

    def reference(self):
        return Reference(self.rows, self.kinds, self.decisions, **self.options)

    def subset(self, names):
        return frozenset(map(self.names.index, names))


def sample(seed, rows=None, kinds=None, levels=None, classes=None, gaps=None, copies=None, **fixed):
    """A table with duplicates, gaps and constant columns, under random settings unless they are fixed."""
    rng = random.Random(seed)
    count = rows or rng.choice([1, 2, 7, 20, 45])
    kinds = kinds or rng.choices(KINDS, k=rng.randint(1, 5))
    sizes = [levels or rng.choice([1, 2, 3, 4, 4, 14, 70]) for _ in kinds]
    gaps = rng.choice([0, 0, 0.1, 0.3]) if gaps is None else gaps
    classes, copies = (
        classes or rng.choice([1, 2, 2, 3, 4]),
        rng.choice([0, 0.5]) if copies is None else copies,
    )
    table = []
    for place in range(count):
        fresh = tuple(
            None if place and rng.random() < gaps else random_value(rng, kind, size)
            for kind, size in zip(kinds, sizes, strict=True)
        )
        table.append(rng.choice(table) if table and rng.random() < copies else fresh)
    # The class mostly follows the first column, so that some attributes matter and some do not.
    by_first = {}
    decisions = [
        by_first.setdefault(row[0], rng.randrange(classes)) if rng.random() < 0.7 else rng.randrange(classes)
        for row in table
    ]
    decisions = [None if place and rng.random() < gaps / 3 else 5 * each for place, each in enumerate(decisions)]
    options = {
        "relation": rng.choice(["equality", "dominance"]),
        "delta": rng.choice([1, 1, 0.8, 0.6, 0.3, "weak"]),
        "missing": rng.choice([None, "value", "match", "drop"]),
        "target": rng.choice([None, None, decisions[0], ">=5", "<=5"]),
        "bins": rng.choice([4, 3, None]),
        "low": frozenset(place for place, kind in enumerate(kinds) if kind != "nominal" and rng.random() < 0.3),
    }
    stakes = rng.choice([*({"loss": loss} for loss in LOSSES), {"alpha": 1, "beta": 0}, {"alpha": 0.4, "beta": 0.2}])
    options |= ({} if {"loss", "alpha"} & fixed.keys() else stakes) | fixed
    if options["relation"] == "dominance" and "confidence" not in options:
        options["confidence"] = "granule" if options["target"] is None or rng.random() < 0.3 else "two-sided"
    return Sample(table, list(kinds), decisions, options)


def assert_agrees(regions, reference, subset=None):
    expected, found = reference.summary(subset), regions.to_dict()
    assert found["classes"] == expected.pop("classes")
    for key, value in expected.items():
        assert found[key] == (pytest.approx(value, rel=1e-9, abs=1e-9) if isinstance(value, float) else value), key
    assert lines_of(regions.df()) == reference.lines(subset)


def lines_of(frame):
    columns = [
        frame["row"],
        [None if pd.isna(each) else str(each) for each in frame["class"]],
        *(frame[name] for name in ("granule", "support", "against", "region")),
    ]
    return list(zip(*columns, strict=True))


def halves(table):
    middle = len(table.rows) // 2
    return [
        replace(table, rows=table.rows[part], decisions=table.decisions[part])
        for part in (slice(middle), slice(middle, None))
    ]


def fixed_analysis(table):
    """With attributes, δ and bins all given, so that a model has nothing to choose."""
    loaded = sqlrough.load(table.frame(), decision="d", schema=table.schema(), attributes=table.names)
    return sqlrough.Analysis(loaded, **table.arguments())

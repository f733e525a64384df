"""Tables with every kind of attribute to learn scorecards from, and a slow, obvious way to score a row by one."""

import math
import random
from bisect import bisect_right
from functools import cache

import pandas as pd

import sqlrough

GRADES = ["poor", "fair", "good", "fine"]
SCHEMA = {"columns": {"grade": {"order": GRADES}}}
QUESTIONS = {"target": ("two", "bad"), "two": ("two", None), "three": ("three", None)}


def cases(rows, seed):
    """Each row's values as a model sees them, with None for a missing one."""
    rng = random.Random(seed)

    def case(key):
        low, tags = rng.randrange(20), {tag for tag in ("a", "b", "it's") if rng.random() < 0.4}
        row = {"x": round(rng.gauss(0, 1), 2), "y": rng.randrange(10), "grade": rng.randrange(4), "tags": tags}
        row |= {"town": rng.choice(["Oslo", "Rome", "O'Neill", "Köln", f"rare{rng.randrange(45)}"])}
        row |= {"span": (low, low + rng.randrange(9)), "flag": rng.random() < 0.5}
        odds = row["x"] + 3 * ((row["y"] > 4) == row["flag"]) + (row["town"] == "Rome") + ("it's" in tags)
        odds += row["grade"] / 2 - low / 8 - 2 + rng.gauss(0, 1)
        row = {
            name: None if name in ("x", "town", "tags") and rng.random() < 0.05 else each for name, each in row.items()
        }
        return row | {"key": key, "two": ["good", "bad"][odds > 0], "three": (odds > -1) + (odds > 1)}

    return list(map(case, range(rows)))


def frame_of(rows):
    written = {
        "grade": lambda place: GRADES[place],
        "tags": lambda tags: "{" + ", ".join(sorted(tags)) + "}",
        "span": lambda ends: str(list(ends)),
    }
    cells = [
        {name: each if each is None else written.get(name, lambda x: x)(each) for name, each in row.items()}
        for row in rows
    ]
    return pd.DataFrame(cells).astype({"flag": object})


def analysis_of(frame, question, schema=SCHEMA, **options):
    decision, target = QUESTIONS[question]
    other = "two" if decision == "three" else "three"
    table = sqlrough.load(frame, decision=decision, id="key", ignore=other, schema=schema, **options)
    return sqlrough.Analysis(table, target=target)


@cache
def card_for(question):
    return analysis_of(frame_of(cases(700, 0)), question).fit()


def code(axis, spec, row):
    if (value := row[spec.name]) is None:
        return 0
    if axis.element is not None:
        return 1 + (axis.element in value and bool(axis.cuts))
    if axis.groups is not None:
        return next((place + 2 for place, group in enumerate(axis.groups) if value in group), 1)
    return 1 + bisect_right([float(cut) for cut in axis.cuts], value[axis.part] if spec.ends else value)


def granules(card, row):
    return [
        table.granules.index(tuple(code(axis, card.features[axis.feature], row) for axis in table.axes))
        for table in card.tables
    ]


def confidences(card, row):
    """Of each class, or None if there is no evidence."""
    found = list(zip(card.tables, granules(card, row), strict=True))
    if all(row[spec.name] is None for spec in card.features) or not any(sum(table.rows[g]) for table, g in found):
        return None
    scores = [base + sum(table.points[g][k] for table, g in found) for k, base in enumerate(card.base)]
    odds = [2 ** (score / 40) for score in (scores if scores[1:] else [*scores, 0])]
    return [each / math.fsum(odds) for each in odds]

"""What users stored with release 0.1.0 still opens, and decides as it did."""

import csv
import io
import json

import pytest

import sqlrough
from sqlrough.rules.conditions import Run

from samples import DATA, RELEASED

EXPECTED = json.loads((RELEASED / "expected.json").read_text("utf-8"))


def as_csv(lines):
    return lines.df().to_csv(index=False, lineterminator="\n")


def updated(text, targeted):
    """With a target, only a positive line now has a class."""
    rows = list(csv.reader(io.StringIO(text)))
    for row in (row for row in rows[1:] if targeted and row[-1] != "positive"):
        row[rows[0].index("class")] = ""
    csv.writer(written := io.StringIO(), lineterminator="\n").writerows(rows)
    return written.getvalue()


def merged(rule):
    return any(isinstance(each, Run) for each in rule.conditions)


@pytest.mark.parametrize("name", EXPECTED["models"])
def test_a_model_of_format_1(name, tmp_path):
    expected, path = EXPECTED["models"][name], RELEASED / "models" / f"{name}.model"
    model = sqlrough.Model.load(path)
    assert as_csv(model.predict(RELEASED / expected["source"])) == updated(
        expected["lines"], model.fitted.concepts.targeted
    )
    rules = model.rules()  # they are now merged, and counted by the rows that reach them
    plain = [each["if"] for each, rule in zip(rules.records, rules.found, strict=True) if not merged(rule)]
    assert 0 < len(rules) <= expected["rules"].count("IF ")
    assert all(f"IF {premise} THEN" in expected["rules"] for premise in plain if "≠" not in premise)
    model.save(tmp_path / "copy")
    assert (tmp_path / "copy").read_bytes() == path.read_bytes()


def test_the_patients_model_of_format_1():
    model = sqlrough.Model.load(RELEASED / "patients.model")
    assert model.attributes == ["a1", "a2", "a3", "a4", "a5"]
    assert "".join(region[0] for region in model.predict(DATA / "patients.csv").df().region) == "ppbpbnpnbp"


@pytest.mark.parametrize("relation", EXPECTED["schema"])
def test_a_schema_of_format_1(relation):
    table = sqlrough.load(RELEASED / "old.csv", schema=RELEASED / "schema.toml")
    analysis = sqlrough.Analysis(table, relation=relation, target="yes" if relation == "dominance" else None)
    assert as_csv(analysis.regions()) == updated(EXPECTED["schema"][relation], relation == "dominance")

"""What users stored with release 0.1.0 still opens, and decides as it did."""

import json

import pytest

import sqlrough
from sqlrough.rules.conditions import Run

from samples import DATA, RELEASED

EXPECTED = json.loads((RELEASED / "expected.json").read_text("utf-8"))


def as_csv(lines):
    return lines.df().to_csv(index=False, lineterminator="\n")


def merged(rule):
    return any(isinstance(each, Run) for each in rule.conditions)


@pytest.mark.parametrize("name", EXPECTED["models"])
def test_a_model_of_format_1(name, tmp_path):
    expected, path = EXPECTED["models"][name], RELEASED / "models" / f"{name}.model"
    model = sqlrough.Model.load(path)
    assert as_csv(model.predict(RELEASED / expected["source"])) == expected["lines"]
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
    assert as_csv(analysis.regions()) == EXPECTED["schema"][relation]

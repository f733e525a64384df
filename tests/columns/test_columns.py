"""Roles, the schema file, identifiers, bins and the decision."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sqlrough
from sqlrough import Analysis, SqlroughError
from sqlrough.columns.schema import Schema
from sqlrough.io.options import Reading, ReadOptions
from sqlrough.theory import limits

OFFERS = """ref,grade,price_lo,price_hi,tags,taken
A,good,1,2,a|b,yes
B,poor,3,4,a,no
C,fair,1,3,,no
D,good,1,2,b | a,yes
"""
SCHEMA = """
format = 1

[columns]
ref = { role = "id" }
grade = { order = ["poor", "fair", "good"] }
price = { join = ["price_lo", "price_hi"], prefer = "low" }
tags = { split = "|" }
taken = { role = "decision" }
"""


def test_a_schema_declares_roles_orders_joins_and_splits(save):
    table = sqlrough.load(save(OFFERS), schema=save(SCHEMA, "schema.toml"))
    analysis = Analysis(table, relation="dominance", target="yes")
    assert table.attributes == ["grade", "price", "tags"]
    assert analysis.regions().df().set_index("ref").granule.to_dict() == {"A": 2, "B": 4, "C": 3, "D": 2}
    priced = sqlrough.load(save(OFFERS), schema=save(SCHEMA, "schema.toml"), attributes="price")
    assert list(Analysis(priced).reduce().df().columns) == ["ref", "price_lo", "price_hi", "taken"]


def test_the_written_schema_reads_back_the_same(save, tmp_path, run):
    source, written = save(OFFERS.replace(",", ";")), tmp_path / "written.toml"
    first = run("describe", source, "--schema", save(SCHEMA, "schema.toml"), "--na=-", "--out", written, "--json").json
    assert written.read_text().startswith("format = 1\n")
    assert run("describe", source, "--schema", written, "--json").json == first
    assert first["columns"][3] | {"bins": None} == first["columns"][3] | {
        "kind": "set",
        "distinct": 2,
        "missing": 1,
    }


def test_a_schema_written_for_booleans_in_any_case_reads_back(save, tmp_path):
    source = save("x,d\nTRUE,a\nFalse,b\n")
    described = sqlrough.load(source).describe()
    described.write(tmp_path / "schema.toml")
    assert sqlrough.load(source, schema=tmp_path / "schema.toml").describe().columns == described.columns


def test_declared_labels_that_are_one_number_stay_apart(save):
    table = sqlrough.load(save("x,d\n1.1,a\n1.10,b\n"), schema={"columns": {"x": {"order": ["1.1", "1.10"]}}})
    assert table.describe().columns[0].distinct == 2


@pytest.mark.parametrize(
    ("schema", "message"),
    [
        ("format = 2", "format 2.*Upgrade"),
        ("[columns", "schema.toml"),
        ('[columns.grade]\nkynd = "real"', "Did you mean 'kind'"),
        ('[columns.grad]\nkind = "real"', "Did you mean 'grade'"),
        ('[columns.grade]\norder = ["poor", "good"]', "row 3: 'fair' is not in the column's order"),
        ('[columns.grade]\nkind = "real"', "'fair' is not like"),
        ('[columns.tags]\nkind = "real"\nsplit = "|"', "must be set"),
        ('[columns.grade]\njoin = ["price_lo", "price_hi"]', "new name"),
    ],
)
def test_bad_schemas(schema, message, save):
    with pytest.raises(SqlroughError, match=message):
        sqlrough.load(save(OFFERS), schema=save(schema, "schema.toml"))


WORDS = st.sampled_from(
    ["format", "columns", "read", "role", "kind", "order", "join", "split", "price", "na", "id", "set", "a"]
)
VALUES = st.recursive(
    WORDS | st.text(max_size=3) | st.integers(-1, 2) | st.floats() | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
)


@given(st.dictionaries(WORDS, VALUES, max_size=2) | st.builds(lambda entry: {"columns": {"a": entry}}, VALUES))
def test_any_schema_is_read_or_refused(document):
    try:
        schema = Schema.parse(document)
    except SqlroughError as error:
        assert str(error).endswith(".")
    else:
        assert list(schema.columns) == list(document.get("columns", {}))


@given(st.sampled_from(sorted(ReadOptions.__annotations__.keys() - {"header"})), st.text())
def test_any_reading_option_is_read_or_refused(option, text):
    try:
        assert Reading.parse({option: text}).encoding
    except SqlroughError as error:
        assert str(error).startswith("--")


def identifiers(rows, **columns):
    return sqlrough.load(pd.DataFrame(columns | {"d": [i % 2 for i in range(rows)]}), decision="d").identifiers


def test_identifiers_are_left_out():
    spread = [i * 7919 % 100_003 for i in range(49)] + [0]
    found = identifiers(
        50,
        person=[f"p{each:x}q" for each in spread],
        serial=list(range(101, 151))[::-1],
        loanId=spread,
        income=spread,
        paid=spread,
        town=["a", "b"] * 25,
        height=[each / 7 for each in spread],
    )
    assert found == ["person", "serial", "loanId"]


def test_small_tables_keep_their_real_columns():
    found = identifiers(
        4,
        colour=["red", "blue", "pink", "grey"],
        rooms=[1, 2, 3, 4],
        case=["x1", "x2", "x3", "x4"],
        id=[1, 2, 3, 4],
    )
    assert found == ["case", "id"]


def test_naming_an_identifier_keeps_it_and_leaving_it_out_is_said():
    frame = pd.DataFrame({"id": range(30), "x": [0, 1] * 15, "d": [0, 1, 1] * 10})
    assert sqlrough.load(frame, decision="d", attributes="id,x").attributes == ["id", "x"]
    assert sqlrough.load(frame, decision="d", schema={"columns": {"id": {}}}).attributes == ["id", "x"]
    analysis = Analysis(sqlrough.load(frame, decision="d"))
    assert all("identifiers: id" in result.notes[0] for result in (analysis.regions(), analysis.reduce()))


def test_ids_come_back_as_given_and_may_repeat(save):
    table = sqlrough.load(save("id,x,d\n007,1,a\n007,2,b\n1e3,2,b\n"), decision="d", id="id")
    assert list(Analysis(table).regions().df()["id"]) == ["007", "007", "1e3"]


def test_rows_with_no_decision_are_left_out_and_counted(save):
    regions = Analysis(sqlrough.load(save("x,d\n1,a\n1,\n?,b\n2,?\n"), decision="d"), missing="drop").regions()
    assert (regions.rows, regions.to_dict()["no_decision"], regions.to_dict()["dropped"]) == (1, 2, 1)


def test_a_decision_that_differs_in_nearly_every_row_needs_a_target():
    table = sqlrough.load(pd.DataFrame({"x": [0, 1] * 15, "d": [i / 10 for i in range(30)]}), decision="d")
    with pytest.raises(SqlroughError, match=r"nearly every row.*--target"):
        Analysis(table).regions()
    assert Analysis(table, target=">=0.3").regions().df().support.iloc[0] == 13


@pytest.mark.parametrize(
    ("labels", "target", "support"),
    [
        (["<=50K", ">50K", ">50K"], "<=50K", 1),
        ([1.0, 2.0, 2.0], 2, 2),
        ([True, False, True], True, 2),
        ([1, 2, 3], "≥ 1.5", 2),
    ],
)
def test_targets(labels, target, support):
    table = sqlrough.load(pd.DataFrame({"x": 0, "d": labels}), decision="d")
    regions = Analysis(table, target=target).regions()
    assert (list(regions.classes), regions.df().support.iloc[0]) == ([str(target)], support)


def test_ties_go_to_the_first_class_sorted_as_numbers_if_all_are():
    for labels, first in (([10, 9], 9), (["10", "9", "x", "y"], "10")):
        table = sqlrough.load(pd.DataFrame({"x": 0, "d": labels}), decision="d")
        assert set(Analysis(table).regions().df()["class"]) == {first}


def test_a_column_of_mostly_zeros_still_has_four_bins():
    frame = pd.DataFrame({"x": [0] * 276 + list(range(1, 25)), "d": 0})
    regions = Analysis(sqlrough.load(frame, decision="d")).regions()
    assert list(regions.df().granule) == [276] * 276 + [8] * 24
    assert regions.to_dict()["binned"] == ["x"]


def test_a_criterion_that_runs_the_other_way_is_pointed_out():
    table = sqlrough.load(
        pd.DataFrame({"income": [1, 2, 3, 4] * 10, "debt": [9, 7, 2, 1] * 10, "d": [0, 0, 1, 1] * 10}),
        decision="d",
    )
    assert Analysis(table, relation="dominance", target=1).notes == [
        "The data runs against the direction of: debt. See --prefer-low."
    ]
    assert Analysis(table, relation="dominance", target=1, prefer_low="debt").notes == []


def test_limits():
    with pytest.raises(SqlroughError, match="limit is 2,000"):
        sqlrough.load(pd.DataFrame([range(limits.MOST_ATTRIBUTES + 1)]))
    with pytest.raises(SqlroughError, match="10,000 distinct elements"):
        sqlrough.load(pd.DataFrame({"x": [list(range(limits.MOST_SET_ELEMENTS + 1))]}))
    with pytest.raises(SqlroughError, match="1,000 classes"):
        Analysis(sqlrough.load(pd.DataFrame({"x": 0, "d": list(range(1001)) * 3}), decision="d")).regions()
    with pytest.raises(SqlroughError, match="1,600,000,000 pairs"):
        Analysis(sqlrough.load(pd.DataFrame({"x": [0] * 40_000, "d": 0}), decision="d")).relation()

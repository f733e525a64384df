"""A row gets one decision: alone or in a batch, in any storage type, from predict or from SQL in any dialect."""

import csv
import random
from decimal import Decimal
from functools import cache

import pandas as pd
import pytest

import sqlrough
from sqlrough import SqlroughError

from databases import DIALECTS, DuckDB, connect
from spelling_cases import CASES, GAP, UNSEEN

FIGURES = ("class", "granule", "support", "against", "confidence", "region")
MOST_TYPES = max(len(case.later) for case in CASES.values())


def spread(cells):
    """A row for each (column, cell), with the other columns missing, so that its line shows how that cell was read."""
    return {name: [cell if own == name else None for own, cell in cells] for name in dict(cells)}


@cache
def model_of(names, relation="equality", **options):
    """Each training cell is a class of its own."""
    cells = [(name, cell) for name in names for cell in CASES[name].learnt]
    classes = [f"{name} {place}" for name in names for place in range(len(CASES[name].learnt))]
    columns = {name: (CASES[name].type, [*values, None] * 2) for name, values in spread(cells).items()}
    columns |= {"d": ("VARCHAR", [*classes, GAP] * 2), "key": ("INT", ["0"] * (2 * len(cells) + 2))}
    (database := DuckDB()).create(columns)
    schema = {"columns": {name: CASES[name].declared for name in names}}
    table = sqlrough.load(
        database.connection, decision="d", id="key", attributes=names, schema=schema, na="-999", **options
    )
    question = {"relation": relation, "confidence": "granule", "missing": "value", "delta": 1, "bins": None}
    return sqlrough.Analysis(table, **question).fit(smoothing=0)


def predicted(model, source, **options):
    frame = model.predict(source, allow_drift=True, **options).df()[list(FIGURES)]
    return list(frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None))


def exported(database, sql, figures=FIGURES):
    return [tuple(row[name] for name in figures) for row in sorted(database.run(sql), key=lambda row: row["key"])]


def table_of(types, cells):
    columns = spread(cells)
    columns = {name: (type, columns.get(name, [None] * len(cells))) for name, type in types.items()}
    return columns | {"key": ("INT", list(map(str, range(len(cells)))))}


def in_duckdb(columns):
    (database := DuckDB()).create(columns)
    return database.connection


def turn_of(turn):
    """Each column in one of its types, with all the cells for that. The turns together have every type."""
    types = {name: list(case.later)[turn % len(case.later)] for name, case in CASES.items()}
    later = [(name, *each) for name, type in types.items() for each in CASES[name].later[type]]
    classes = [{GAP: GAP, UNSEEN: None}.get(read, f"{name} {read}") for name, _, read in later]
    return types, [(name, cell) for name, cell, _ in later], classes


def misread(cells, lines, classes):
    return [(cell, line[0], right) for cell, line, right in zip(cells, lines, classes, strict=True) if line[0] != right]


@pytest.mark.parametrize("turn", range(MOST_TYPES))
def test_predict_reads_every_spelling_in_every_type(turn):
    types, cells, classes = turn_of(turn)
    assert not misread(cells, predicted(model_of(tuple(CASES)), in_duckdb(table_of(types, cells))), classes)


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("turn", range(MOST_TYPES))
@pytest.mark.sampled_on_spark(every=3)
def test_exported_sql_reads_every_spelling_in_every_type(turn, dialect, request):
    (types, cells, classes), database = turn_of(turn), connect(dialect, request)
    database.create(table_of(types, cells))
    assert not misread(cells, exported(database, model_of(tuple(CASES)).sql(dialect=dialect)), classes)


@pytest.mark.spark
@pytest.mark.slow_on_spark
def test_predict_reads_them_on_spark(request):
    (types, cells, classes), database = turn_of(0), connect("spark", request)
    database.create(table_of(types, cells))
    assert not misread(cells, predicted(model_of(tuple(CASES)), database.session, table="cases"), classes)


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("seed", range(10))
@pytest.mark.sampled_on_spark(every=5)
def test_random_batches_and_their_rows_alone(seed, dialect, request, tmp_path):
    rng, database = random.Random(seed), connect(dialect, request)
    names = tuple(rng.sample(sorted(CASES), 4))
    model = model_of(names, ["dominance", "equality"][seed % 3 == 0])
    types = {name: rng.choice(list(CASES[name].later)) for name in names}
    cells = [(name, cell) for name in names for cell, _ in CASES[name].later[types[name]]]
    rng.shuffle(cells)
    database.create(columns := table_of(types, cells))
    lines = predicted(model, in_duckdb(columns))
    assert exported(database, model.sql(dialect=dialect)) == lines
    place = rng.randrange(len(cells))
    assert predicted(model, in_duckdb(table_of(types, [cells[place]]))) == [lines[place]]
    rules = exported(database, model.rules().sql(dialect=dialect), ["rule"])
    (plain := DuckDB()).create(columns)
    assert rules == exported(plain, model.rules().sql(), ["rule"])


@pytest.mark.parametrize("name", [name for name in CASES if "VARCHAR" in CASES[name].later])
def test_a_text_file_is_read_like_any_other_text(name, tmp_path):
    cells, classes = zip(*CASES[name].later["VARCHAR"], strict=True)
    with (tmp_path / "new.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows([("key", name), *enumerate(cells)])
    classes = [{GAP: GAP, UNSEEN: None}.get(read, f"{name} {read}") for read in classes]
    assert not misread(cells, predicted(model_of((name,)), tmp_path / "new.csv"), classes)


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("name", [name for name in CASES if CASES[name].unreadable])
@pytest.mark.sampled_on_spark(every=3)
def test_a_cell_that_cannot_be_read_is_named_by_both(name, dialect, request):
    model, database = model_of((name,)), connect(dialect, request)
    for cell in CASES[name].unreadable:
        database.create(table_of({name: "VARCHAR"}, [(name, None), (name, cell)]))
        if dialect == "duckdb":
            with pytest.raises(SqlroughError, match=f"Column '{name}', row 2") as refusal:
                model.predict(database.connection)
            assert cell in str(refusal.value)
        # PostgreSQL's own cast refuses the 31st of February, and a number that is too large.
        with pytest.raises(database.error, match=f"Column {name}: |out of range|overflow"):
            database.run(model.sql(dialect=dialect))


def classes_of(model, source, **options):
    return [line[0] for line in predicted(model, source, **options)]


def test_case_is_kept_on_request():
    assert classes_of(model_of(("yes_no",), case="keep"), pd.DataFrame({"yes_no": ["Yes", "yes"]})) == [
        None,
        "yes_no 0",
    ]
    assert classes_of(model_of(("yes_no",)), pd.DataFrame({"yes_no": ["Yes"]}), case="keep") == [None]


@pytest.mark.parametrize("dialect", DIALECTS)
def test_case_is_ignored_on_request(dialect, request):
    model, database = model_of(("sets", "towns", "grades"), case="ignore"), connect(dialect, request)
    cells = [("sets", "{A, B}"), ("towns", "ŁÓDŹ"), ("grades", "GOOD")]
    database.create(columns := table_of(dict.fromkeys(dict(cells), "VARCHAR"), cells))
    assert classes_of(model, in_duckdb(columns)) == ["sets 0", "towns 1", "grades 2"]
    assert exported(database, model.sql(dialect=dialect)) == predicted(model, in_duckdb(columns))


def test_a_batch_that_has_the_other_decimal_mark_is_refused_rather_than_misread(save):
    model, batch = model_of(("doubles",)), save("key;doubles\n1;0,7\n2;1.150\n")
    with pytest.raises(SqlroughError, match=r"row 2: '1.150'.*--decimal"):
        model.predict(batch)
    assert classes_of(model, batch, decimal="comma") == ["doubles 1", None]


def test_an_option_settles_what_training_left_open(save, run, tmp_path):
    model, batch = model_of(("dates",)), save("key,dates\n1,01/02/2024\n2,25/02/2024\n")
    with pytest.raises(SqlroughError, match=r"day first or month first.*--date-order"):
        model.predict(batch)
    assert classes_of(model, batch, date_order="dmy") == [None, "dates 0"]
    model.save(tmp_path / "model")
    (database := DuckDB()).create_from(pd.read_csv(batch))
    assert exported(database, run("sql", tmp_path / "model", "--date-order=dmy").out, ["class"]) == [
        (None,),
        ("dates 0",),
    ]


def test_a_table_that_was_loaded_by_itself_is_read_again():
    table = sqlrough.load(pd.DataFrame({"commas": ["1.200"]}))
    assert classes_of(model_of(("commas",)), table) == ["commas 2"]


@pytest.mark.parametrize("name", ["booleans", "doubles", "days", "sets", "intervals", "towns", "grades"])
def test_a_blank_cell_alone_is_missing_and_a_header_alone_gives_no_lines(name, save):
    model = model_of((name,))
    for source in (save(f"key,{name}\n1,\n"), pd.DataFrame({name: [None]}), pd.DataFrame({name: [float("nan")]})):
        assert classes_of(model, source) == [GAP]
    assert classes_of(model, save(f"key,{name}\n")) == classes_of(model, pd.DataFrame({name: []})) == []


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("towns,other\n,\nOslo,1\n\n , \n\nOslo,2\n,\n\n,\n", [GAP, "towns 0", GAP, "towns 0"]),
        ('towns\nNew York\n\n""\nNew York\n""\n', ["towns 2", GAP, "towns 2"]),
    ],
)
def test_a_record_of_empty_cells_keeps_its_row_number(text, rows, save):
    lines = model_of(("towns",)).predict(save(text)).df()
    assert (list(lines["class"]), list(lines.row)) == (rows, list(range(1, len(rows) + 1)))


@pytest.mark.parametrize("classes", [["yes", "no"], [1, 0], [True, False]])
def test_the_decision_column_never_stops_predict(classes, save):
    model = sqlrough.Analysis(sqlrough.load(pd.DataFrame({"x": ["a", "b"] * 3, "d": classes * 3}), decision="d")).fit()
    lines = model.predict(save("x,d\na,tbd\nb,TBD\na,?\n")).df()
    assert (list(lines["class"]), list(lines.actual.fillna(""))) == ([*classes, classes[0]], ["tbd", "TBD", ""])
    assert list(model.predict(save(f"x,d\na,{classes[0]}\n")).df().actual) == classes[:1]


def test_a_known_label_in_the_last_row_is_no_total(save):
    frame = pd.DataFrame({"x": ["average", "good"] * 3, "d": [0, 1] * 3})
    model = sqlrough.Analysis(sqlrough.load(frame, decision="d")).fit()
    assert classes_of(model, save("n,x\n1,good\n2,good\n3,average\n")) == [1, 1, 0]


def test_formats_with_typed_numbers_are_not_read_by_the_training_files_decimal_comma(save, tmp_path):
    pd.DataFrame({"key": [1, 2], "commas": [1.125, 1.2]}).to_excel(tmp_path / "new.xlsx", index=False)
    arff = save("@attribute key numeric\n@attribute commas numeric\n@data\n1,1.125\n2,1.200\n?,?\n", "new.arff")
    table = sqlrough.load(
        save("commas;d\n" + "1,125;a\n1,2;b\n1.125;c\n1.200;c\n" * 2), decision="d", attributes="commas"
    )
    model = sqlrough.Analysis(table, bins=None).fit()
    assert (classes_of(model, tmp_path / "new.xlsx"), classes_of(model, arff)) == (["a", "b"], ["a", "b", None])


def test_a_polars_column_of_nothing_but_nulls_is_missing():
    frame = pytest.importorskip("polars").DataFrame({"doubles": [None], "note": [None]})
    assert classes_of(model_of(("doubles",)), frame) == [GAP]


def test_a_number_beside_text_in_a_frame_is_still_that_number():
    frame = pd.DataFrame({"commas": [Decimal("1.200"), "1,5", 1200, None]})
    assert classes_of(model_of(("commas",)), frame) == ["commas 3", "commas 0", "commas 2", GAP]


def test_a_point_in_doubt_is_refused_whatever_else_the_batch_holds(save):
    for text in ("key,integers\n1,5.000\n", "key;integers\n1;5.000\n", "key,integers\n1,5.000\n2,2.5\n"):
        with pytest.raises(SqlroughError, match=r"'5.000' may have a thousands mark"):
            model_of(("integers",)).predict(save(text))
    assert classes_of(model_of(("integers",)), save(text), decimal="point") == ["integers 1", None]
    (database := DuckDB()).create(table_of({"integers": "VARCHAR"}, [("integers", "5.000")]))
    assert exported(database, model_of(("integers",)).sql(decimal="point"), ["class"]) == [("integers 1",)]


def test_a_workbooks_percentages_are_not_taken_for_a_hundredth_of_themselves(tmp_path):
    pd.DataFrame({"key": [1], "percent": [0.05]}).to_excel(tmp_path / "new.xlsx", index=False)
    with pytest.raises(SqlroughError, match=r"holds 5% as 0\.05"):
        model_of(("percent",)).predict(tmp_path / "new.xlsx")


def test_outcomes_in_other_words_are_not_scored_as_mistakes():
    frame = pd.DataFrame({"x": ["a", "b"] * 3, "d": ["yes", "no"] * 3})
    model = sqlrough.Analysis(sqlrough.load(frame, decision="d"), target="yes").fit()
    assert model.evaluate(frame.assign(d=frame.d == "yes")).loss == model.evaluate(frame).loss
    with pytest.raises(SqlroughError, match="has N, Y, and the model knows only no, yes"):
        model.evaluate(frame.assign(d=["Y", "N"] * 3))

"""The scorecard: what it learns, and that every engine and dialect decides by it as its definition does."""

import itertools
import random
import re
from collections import Counter
from functools import partial

import duckdb
import numpy as np
import pandas as pd
import pytest

import sqlrough
from sqlrough import Analysis, Model, SqlroughError
from sqlrough.engines import DuckDB
from sqlrough.models import splitter
from sqlrough.models.axis import Axis
from sqlrough.models.scorecard import fit, rows, study
from sqlrough.models.scorecard.grids import Grouping, best_cuts, evidence

from cards import QUESTIONS, SCHEMA, analysis_of, card_for, cases, code, confidences, frame_of, granules
from databases import DIALECTS, connect
from samples import DATA, on_engine

EMPTY = dict.fromkeys(["x", "y", "grade", "tags", "town", "span", "flag"])


def new_cases():
    found = cases(150, 1)
    found[0] |= EMPTY
    found[1] |= EMPTY | {"x": 1e9}
    found[2] |= {"town": "Atlantis", "y": None}
    return found


def lines_of(frame):
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def coin_flips(rows, seed, copies=1):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.integers(0, 8, (rows, 6))).add_prefix("a")
    return pd.concat([frame.assign(key=range(rows), d=rng.choice(["heads", "tails"], rows))] * copies)


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.engines(every=3)
def test_predictions_are_the_points_summed(question):
    model, new = card_for(question), new_cases()
    card, source = model.fitted, on_engine(frame_of(new))
    every = lines_of(model.predict(source, per_class=True).df())
    for place, (row, line) in enumerate(zip(new, lines_of(model.predict(source).df()), strict=True)):
        if (shares := confidences(card, row)) is None:
            assert (line["class"], line["confidence"], line["region"], line["granule"]) == (None, None, "boundary", 0)
            continue
        shares = shares[: len(card.labels)]
        best = shares.index(max(shares))
        region = "positive" if shares[best] >= 0.75 else "negative" if shares[best] <= 0.25 else "boundary"
        assert (str(line["class"]), line["region"]) == (
            "None" if question == "target" and shares[0] < 0.75 else card.labels[best],
            region,
        )
        assert line["confidence"] == pytest.approx(shares[best], abs=1e-7)
        own = every[place * len(shares) :][: len(shares)]
        assert [each["confidence"] for each in own] == pytest.approx(shares, abs=1e-7) and own[best] == line
    assert confidences(card, new[0]) is None and confidences(card, new[1]) is not None


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("question", QUESTIONS)
def test_exported_sql_equals_predict(question, dialect, request):
    model, frame, database = card_for(question), frame_of(new_cases()), connect(dialect, request)
    database.create_from(frame)
    sql = model.sql(dialect=dialect, reasons=3)
    expected = lines_of(model.predict(frame, reasons=3).df().drop(columns="actual"))
    assert sorted(database.run(sql), key=lambda line: line["key"]) == expected
    assert "JOIN" not in sql and "VALUES" not in sql and "rare" not in sql


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_card_counts_its_training_rows_and_centres_its_points(question):
    card, decision = card_for(question).fitted, QUESTIONS[question][0]
    for place, table in enumerate(card.tables):
        counted = Counter((granules(card, row)[place], str(row[decision])) for row in cases(700, 0))
        names = [*card.labels, "good"][: len(card.class_sizes)]
        assert table.rows == tuple(tuple(counted[g, name] for name in names) for g in range(len(table.rows)))
        assert abs(np.average(table.points, axis=0, weights=np.sum(table.rows, axis=1))).max() <= 1
        assert not any(any(points) for points, held in zip(table.points, table.rows, strict=True) if not any(held))
    assert sum(each.inside + each.outside for each in card.held_out if each.best) == pytest.approx(140, abs=2)


def test_it_finds_what_matters_only_together_and_generalises():
    model = card_for("target")
    assert ["y", "flag"] in [table["attributes"] for table in model.to_dict()["tables"]]
    result = model.evaluate(frame_of(cases(1000, 5)))
    assert result.auc > 0.9 and result.loss < 0.7 * result.challenger["loss"]
    assert all(abs(band["expected"] - band["observed"]) < 0.15 for band in result.calibration)


def test_reasons_push_furthest_toward_the_decision():
    model, new = card_for("target"), new_cases()
    for row, line in zip(new, lines_of(model.predict(frame_of(new), reasons=3).df()), strict=True):
        found = zip(model.fitted.tables, granules(model.fitted, row), strict=True)
        points = sorted(table.points[granule][0] for table, granule in found)
        up, down = [each for each in reversed(points) if each > 0], [each for each in points if each < 0]
        both = [each for pair in itertools.zip_longest(up, down) for each in pair if each]
        expected = {"positive": up, "negative": down, "boundary": both}[line["region"]][:3]
        said = [line[f"reason_{n}"] for n in (1, 2, 3) if line[f"reason_{n}"]]
        assert [int(re.search(r"\((.\d+)\)$", each)[1]) for each in said] == (
            expected if line["confidence"] is not None else []
        )
        assert all(each.startswith(tuple(model.attributes)) for each in said)


@pytest.mark.parametrize("question", QUESTIONS)
def test_an_explanation_adds_up(question):
    model, new = card_for(question), new_cases()
    explained = model.explain(frame_of(new), 7)
    [row], line = explained.rows, lines_of(model.predict(frame_of(new)).df())[7]
    assert (row["concept"], row["confidence"], row["region"]) == (
        QUESTIONS[question][1] or str(line["class"]),
        line["confidence"],
        line["region"],
    )
    assert f"{row['score']:+}" in str(explained) and len(row["tables"]) == len(model.fitted.tables)
    if question == "target":
        assert row["confidence"] == pytest.approx(1 / (1 + 2 ** (-row["score"] / 40)))
    assert "no evidence" in str(model.explain(frame_of(new), 0))


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("dialect", DIALECTS)
def test_rules_count_the_rows_that_reach_them(question, dialect, request):
    model, old, database = card_for(question), cases(700, 0), connect(dialect, request)
    rules, card = model.rules(max_rules=8), model.fitted
    database.create_from(frame_of(old))
    reached = {line["key"]: line["rule"] for line in database.run(rules.sql(dialect=dialect))}
    assert 2 <= len(rules) <= 8
    for number, rule in enumerate(rules.found, 1):
        meeting = [
            row for row in old if all(code(c.axis, card.features[c.feature], row) in c.codes for c in rule.conditions)
        ]
        old = [row for row in old if row not in meeting]
        assert [row["key"] for row in meeting] == [key for key in range(700) if reached[key] == number]
        assert len(meeting) == rule.covered
        share = sum(str(row[QUESTIONS[question][0]]) == card.labels[rule.concept] for row in meeting) / len(meeting)
        assert str(rule.region) == ("positive" if share >= 0.75 else "negative" if share <= 0.25 else "boundary")


def test_default_rules_are_few_merged_and_tested():
    """The middle class lies on both sides of the tree's first cut."""
    frame = pd.DataFrame({"x": [n % 100 for n in range(1000)], "idle": [n % 7 for n in range(1000)]})
    frame["d"] = (frame.x >= 20).astype(int) + (frame.x >= 70)
    rules = Analysis(sqlrough.load(frame, decision="d")).rules()
    said = {each["if"]: (each["class"], each["support"]) for each in rules.records}
    assert said == {"x < 20": ("0", 200), "x ≥ 20 and < 70": ("1", 500), "x ≥ 70": ("2", 300)}
    assert rules.held_out == {"rows": 200, "loss": 0, "deferred": 0, "constant_loss": 1}
    assert sum(each["held_out_support"] for each in rules.records) == 200 and "idle" not in rules.sql()


@pytest.mark.parametrize(("share", "action"), [(0.1, "reject"), (0.5, "defer")])
@pytest.mark.parametrize("dialect", DIALECTS)
def test_rules_of_noise_are_the_best_single_decision(share, action, dialect, request):
    rng, database = random.Random(0), connect(dialect, request)
    frame = pd.DataFrame([(rng.randrange(9), rng.random() < share) for _ in range(400)], columns=["a", "d"])
    rules = Analysis(sqlrough.load(frame, decision="d"), target=True).rules()
    assert [(each["if"], each["then"]) for each in rules.records] == [("anything", action)]
    database.create_from(frame)
    assert [line["rule"] for line in database.run(rules.sql(dialect=dialect))] == [1] * 400


@pytest.mark.parametrize("sampled", [False, True])
@pytest.mark.engines(every=2)
def test_the_card_does_not_depend_on_row_order_threads_or_engine(sampled, engine, monkeypatch):
    monkeypatch.setattr(rows, "_WORTH_A_SLICE", 0)
    if sampled:
        monkeypatch.setattr(study, "_MOST_SAMPLED", 200)
        monkeypatch.setattr(splitter, "_MOST_DEALT", 0)
    frame = frame_of(cases(260, 2)).drop(columns=["key", "three"])
    frame = pd.concat([frame, frame[:40]])

    def card(source, **options):
        return Analysis(sqlrough.load(source, decision="two", schema=SCHEMA, **options), target="bad").fit().fitted

    first, second = card(frame, threads=1), card(on_engine(frame.sample(frac=1, random_state=0)))
    assert first.tables and sum(first.class_sizes) == 300
    assert (first.base, first.tables, first.held_out, first.tree) == (
        second.base,
        second.tables,
        second.held_out,
        second.tree,
    )


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.engines(every=2)
def test_sums_by_granule_equal_numpys(classes):
    rng, columns = np.random.default_rng(classes), 1 if classes == 2 else classes
    frame = pd.DataFrame({"row_no": range(200), "class": rng.integers(0, classes, 200)})
    frame = frame.assign(c0=rng.integers(0, 4, 200), c1=rng.integers(0, 4, 200))
    engine = sqlrough.load(on_engine(frame)).typed.engine
    coded = engine.from_local(DuckDB.of(engine).copy_of(frame))
    axis = Axis(0, cuts=("1", "2"))
    grids = [(), (Grouping.whole(0, axis),), (Grouping.whole(1, axis), Grouping(0, axis, (0, 1, 1, 2)))]
    placed = [0 * frame.c0, frame.c0, frame.c1 * 3 + frame.c0.map({0: 0, 1: 1, 2: 1, 3: 2})]
    points = [rng.normal(size=(size, columns)) for size in (1, 4, 12)]
    odds = np.exp(sum(each[at] for each, at in zip(points, placed, strict=True)))
    odds = np.column_stack([odds, np.ones(200)]) if classes == 2 else odds
    p, truth = odds / odds.sum(axis=1, keepdims=True), np.eye(classes)[frame["class"]]
    slopes, curvatures = (np.eye(12)[placed[2]].T @ each[:, :columns] for each in (p - truth, p * (1 - p)))

    passes, tables = rows.Rows(engine, coded, "true", classes, False), list(zip(grids, points, strict=True))
    sums, scored = passes.sums(tables), passes.scored(tables, [0, 1])
    assert sums.loss == passes.loss(tables) == pytest.approx(-np.log(p[truth > 0]).sum(), abs=0.01)
    for found in ((sums.slopes[2], sums.curvatures[2]), [each[0] for each in scored.derivatives(grids[2:])]):
        assert np.array(found) == pytest.approx(np.array([slopes, curvatures]), abs=0.01)
    [(factor, variance)] = scored.evidence(grids[2:])
    assert factor == pytest.approx(evidence(slopes, curvatures, variance).sum(), abs=0.05)
    assert (passes.counts(grids)[2] == np.eye(12)[placed[2]].T @ truth).all()


@pytest.mark.parametrize("seed", range(3))
def test_monotone_binds_every_table_even_against_the_data(seed):
    directions = {"x": "down", "y": "up", "flag": "up", "grade": "up", "span": "down"}
    schema = {
        "columns": {name: {"monotone": each} | SCHEMA["columns"].get(name, {}) for name, each in directions.items()}
    }
    model = analysis_of(frame_of(cases(500, seed)), "target", schema).fit()
    card, steps = model.fitted, {"x": [-9, -1, 0, 0.5, 9], "y": range(-1, 11), "flag": [False, True], "grade": range(4)}
    assert any(table.axes[1:] for table in card.tables)
    for table in card.tables:
        points = np.reshape(table.points, [axis.size for axis in table.axes])
        for place, axis in enumerate(table.axes):
            if direction := directions.get(card.features[axis.feature].name):
                rises = np.diff(np.moveaxis(points, place, 0)[1:], axis=0)
                assert (rises >= 0).all() if direction == "up" else (rises <= 0).all()
    for name, values in steps.items():
        varied = [row | {name: value} for row in cases(30, 9) for value in values]
        rises = np.diff(model.predict(frame_of(varied)).df().confidence.to_numpy().reshape(30, -1))
        assert (rises >= 0).all() if directions[name] == "up" else (rises <= 0).all()


@pytest.mark.parametrize(
    ("column", "question", "model", "said"),
    [
        ("town", "target", None, "order"),
        ("x", "two", None, "--target"),
        ("x", "target", "matching", "only a scorecard"),
    ],
)
def test_monotone_is_refused_where_it_cannot_hold(column, question, model, said):
    with pytest.raises(SqlroughError, match=said):
        analysis_of(frame_of(cases(700, 0)), question, {"columns": {column: {"monotone": "up"}}}).fit(model=model)


@pytest.mark.parametrize("seed", range(6))
def test_noise_gives_a_card_that_says_so(seed):
    frame = coin_flips(300, seed, copies=1 + 3 * (seed % 2))
    model = Analysis(sqlrough.load(frame, decision="d", id="key"), target="heads", loss="np=20").fit()
    assert model.attributes == [] and "no attribute" in str(model) and "accept" not in str(model)
    cheap = Analysis(sqlrough.load(frame, decision="d", id="key"), target="heads", loss="pn=1.1,np=9").fit()
    new = pd.concat([frame[:5], pd.DataFrame({"key": [-1]})])
    assert "every row: accept" in " ".join(str(cheap).split())
    assert list(cheap.predict(new).df().region) == ["positive"] * 5 + ["boundary"]
    assert [line[-2] for line in duckdb.sql(cheap.sql("new", reasons=1)).fetchall()] == ["positive"] * 5 + ["boundary"]


def test_a_few_large_ids_still_teach():
    frame = frame_of(cases(1500, 3)).assign(key=lambda each: each.key % 15)
    assert "x" in analysis_of(frame, "target").fit().attributes


def test_the_file_holds_no_rows_and_no_rare_label(tmp_path):
    card_for("target").save(path := tmp_path / "card")
    assert duckdb.read_parquet(str(path)).fetchall() == [] and b"rare" not in path.read_bytes()
    assert b'"format":3' in path.read_bytes() and Model.load(path).fitted == card_for("target").fitted


@pytest.mark.parametrize(
    ("options", "rows", "expected"),
    [({}, 100, "scorecard"), ({}, 99, "matching"), ({"alpha": 0.9, "beta": 0.1}, 100, "scorecard")]
    + [
        ({name: each}, 100, "matching")
        for name, each in {"relation": "equality", "delta": 1, "bins": 4, "missing": "value"}.items()
    ],
)
def test_the_rule_of_defaults(options, rows, expected):
    analysis = Analysis(sqlrough.load(coin_flips(rows, 0).iloc[:, -4:], decision="d"), **options)
    facts = analysis.fit().to_dict()
    assert facts["model"] == expected and any("holds its training rows" in each for each in facts["notes"]) == (
        expected == "matching"
    )
    if expected == "matching" and options:
        with pytest.raises(SqlroughError, match=f"--{next(iter(options))} is a part of the papers' model"):
            analysis.fit(model="scorecard")


@pytest.mark.parametrize("seed", range(12))
def test_tiny_and_odd_tables_give_a_card(seed):
    rng = random.Random(seed)
    size, pool = rng.choice([2, 3, 7, 40]), [None, 0.0, -1.5, 1e300, float("inf"), 1e-300]
    frame = pd.DataFrame({"a": rng.choices(pool[: 1 + seed % 6], k=size), "b": rng.choices("pq", k=size), "c": 1})
    frame["d"] = ["u", "v", *rng.choices("uuv", k=size - 2)]
    model = Analysis(sqlrough.load(frame, decision="d"), target=[None, "v"][seed % 2]).fit(model="scorecard")
    assert str(model) and model.predict(frame, reasons=2).count == size and len(model.rules()) >= 1


def test_the_commands(run, tmp_path):
    source, model = DATA / "wdbc.csv", tmp_path / "card"
    fitted = run(
        "fit",
        source,
        "--decision",
        "diagnosis",
        "--target",
        "malignant",
        "--attributes",
        "worst_radius,worst_texture",
        "--out",
        model,
    )
    assert "points double the odds" in fitted.out and run("describe", model).out == fitted.out
    assert run("describe", model, "--json").json["model"] == "scorecard"
    assert run("predict", model, source, "--reasons", 2).out.split("\n")[0].endswith("region,reason_1,reason_2")
    assert "reason_2" in run("sql", model, "--reasons", 2).out
    assert run("explain", model, source, "--row", 3, "--json").json["rows"][0]["region"] == "positive"
    assert run("evaluate", model, "--test", source, "--rules", "--json").json["loss"] < 0.5
    for arguments in (
        ["explain", model, "--row", 3],
        ["sql", model, "--rules", "--reasons", 1],
        ["describe", model, "--bins", 3],
    ):
        assert run(*arguments).code == 2


def test_a_matching_model_explains_by_its_evidence_and_gives_no_reasons():
    frame = pd.DataFrame({"a": list("pppq"), "d": list("uuvv")})
    model = Analysis(sqlrough.load(frame, decision="d", attributes="a"), delta=1).fit(smoothing=0)
    [row] = model.explain(frame, 1).rows
    assert row["views"][0]["rows"] == {"u": 2, "v": 1} and "2 of class u, 1 of class v" in str(model.explain(frame, 1))
    with pytest.raises(SqlroughError, match="needs a scorecard"):
        model.predict(frame, reasons=1)


@pytest.mark.parametrize("question", QUESTIONS)
def test_it_plots(question):
    assert card_for(question).plot().svg().count("points") >= len(card_for(question).fitted.tables[:12])


@pytest.mark.parametrize("target", [True, False, None])
def test_a_rare_class_is_learnt_from_a_sample_and_keeps_its_share(target, monkeypatch):
    monkeypatch.setattr(study, "_MOST_SAMPLED", 400)
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"x": rng.integers(0, 10, 20_000), "z": rng.integers(0, 3, 20_000)})
    frame["d"] = rng.random(20_000) < np.where(frame.x == 9, 0.03, 0.001)
    card = Analysis(sqlrough.load(frame, decision="d"), target=target).fit().fitted
    rare = 0 if target else 1
    shares = [confidences(card, {"x": x, "z": 0})[rare] for x in (0, 9)]
    assert shares[0] < 0.004 and 0.015 < shares[1] < 0.04
    judged = [each for each in card.held_out if each.best]
    assert sum(each.inside + each.outside for each in judged) == 4000
    expected = sum((each.step + 0.5) / 1000 * (each.inside + each.outside) for each in judged)
    assert expected == pytest.approx(sum(each.inside for each in judged), abs=10)


def test_a_table_of_several_attributes_has_no_thin_range():
    slopes = np.array([[0.0], [1], [-9], [9], [-9]])
    cuts = partial(best_cuts, Axis(0, cuts=("1", "2", "3")), slopes, np.ones((5, 1)), variance=1, most=4)
    assert cuts(np.array([0, 200, 200, 200, 200]))[-2:] != cuts(np.array([0, 200, 200, 200, 2]))[-2:]
    assert len(set(cuts(np.array([0, 200, 200, 200, 2]))[-2:])) == 1


def test_a_card_that_changes_no_decision_says_so():
    """A fifth of the rows with a = 1 are bad, and none of the others, so at the usual losses all are rejected."""
    frame = pd.DataFrame({"a": [0, 1] * 500, "d": [n % 2 == 1 and n % 11 < 2 for n in range(1000)]})
    model = Analysis(sqlrough.load(frame, decision="d"), target=True).fit()
    assert model.attributes == ["a"] and "no better" in model.cautions[0]
    assert not model.deciding(loss="np=40").cautions


def test_evaluate_says_where_the_new_rows_go(run):
    outcome = run("evaluate", "model", "new.csv")
    assert outcome.code == 2 and "--test" in outcome.err


def test_a_model_reads_only_the_attributes_on_its_card(monkeypatch):
    """Tidying can drop a table that was learnt, and the rules must then do without its attribute too."""
    tidied = fit.tidied

    def without_x(terms, loss, signs):
        return tidied([term for term in terms if all(each.axis.feature for each in term.grid)], loss, signs)

    monkeypatch.setattr(fit, "tidied", without_x)
    x, y, noise = np.random.default_rng(0).normal(size=(3, 400)).round(2)
    frame = pd.DataFrame({"x": x, "y": y, "two": x + y + noise > 0})
    model = Analysis(sqlrough.load(frame, decision="two")).fit()
    assert model.attributes == ["y"] and len(model.predict(frame[["y"]]).df()) == 400

import csv
import json
import os
import signal
import subprocess
import sys

import duckdb
import pandas as pd
import pytest

from samples import DATA

PATIENTS = (DATA / "patients.csv", "--decision=d", "--id=patient", "--relation=dominance")
TRIAGE = (*PATIENTS, "--target=0")
COMMAND = [sys.executable, "-m", "sqlrough"]
KEYS = {
    "rows",
    "attributes",
    "alpha",
    "beta",
    "positive",
    "boundary",
    "negative",
    "pairs",
    "entropy",
    "quality",
    "alone",
}


def test_json_has_the_promised_keys(run):
    regions = run("regions", *TRIAGE, "--alpha=1", "--beta=0", "--json").json
    assert regions.keys() >= KEYS | {"classes"}
    assert (regions["cost"], regions["loo_loss"]) == (None, None)
    reduct = run("reduce", *TRIAGE, "--json").json
    assert reduct.keys() >= {"method", "reduct", "changed", "steps", "significance", "core"}
    assert reduct["after"].keys() == reduct["before"].keys() == regions.keys()


def test_only_a_target_is_accepted_or_rejected(run):
    targeted, plain = run("regions", *TRIAGE).out, run("regions", *PATIENTS, "--confidence=granule").out
    assert all(word in targeted for word in ("accept", "defer ", "reject", "alone", "deferring every row"))
    assert "decided as 1" in plain and "undecided" in plain and "accept" not in plain


@pytest.mark.parametrize("method", ["monotone", "entropy", "positive", "cost"])
def test_reduce_shows_its_work_and_writes_the_pruned_table(method, run, tmp_path):
    shown = run("reduce", *TRIAGE, "--method", method, "--out", tmp_path / "pruned.csv").out
    significances = "Significance: 0 for every attribute" if method == "positive" else "significance"
    assert all(words in shown for words in ("step", significances, "before", "match"))
    reduct = run("reduce", *TRIAGE, "--method", method, "--json").json["reduct"]
    assert pd.read_csv(tmp_path / "pruned.csv").equals(pd.read_csv(PATIENTS[0])[["patient", *reduct, "d"]])


def test_an_empty_reduct_says_why(run, save):
    outcome = run("reduce", save("x,d\na,1\na,1\nb,1\nb,1\nb,1\nb,0\n"), "--decision=d", "--method=positive")
    assert "empty: one class holds" in outcome.err


def test_the_pair_table_needs_no_target(run, tmp_path):
    assert run("relation", *PATIENTS, "--out", tmp_path / "pairs.csv", "--json").json["pairs"] == 30
    assert (tmp_path / "pairs.csv").read_text().startswith("x,y\nx1,x1\nx1,x2\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("regions", *PATIENTS), "--target"),
        (("regions", *PATIENTS), "--confidence granule"),
        (("regions", PATIENTS[0]), "--decision"),
        (("regions", *TRIAGE, "--ignore=a9"), "unknown column, 'a9'"),
        (("regions", *TRIAGE, "--attributes=d"), "already has the role"),
        (("regions", *PATIENTS, "--target=7"), "no class"),
        (("regions", *TRIAGE, "--out=result.xyz"), "format of result.xyz"),
        (("regions", *TRIAGE, "--out=/no/such/folder.csv"), "does not exist"),
        (("regions", *TRIAGE, "--memory-limit=lots"), "such as 2GB"),
        (("regions", *TRIAGE, "--max-boundary=20"), "share"),
        (("reduce", *TRIAGE, "--method=entropy", "--delta=0.8"), "needs --delta 1"),
        (("reduce", *TRIAGE, "--method=cost", "--alpha=1", "--beta=0"), "needs losses"),
        (("relation", *PATIENTS), "--out"),
    ],
)
def test_bad_usage_exits_2_with_the_fix(arguments, message, run):
    outcome = run(*arguments)
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err


def test_gates(run):
    facts = run("regions", *TRIAGE, "--json").json
    for gate, value in (("--max-loss", facts["loo_loss"] / 10), ("--max-boundary", facts["boundary"] / 10)):
        assert run("regions", *TRIAGE, gate, value).code == 0
        failed = run("regions", *TRIAGE, gate, round(value - 0.01, 2))
        assert failed.code == 1 and gate in failed.err


def test_show_sql_keeps_standard_output_clean(run):
    outcome = run("regions", *TRIAGE, "--json", "--show-sql")
    assert outcome.json["rows"] == 10
    assert "JOIN" in outcome.err


@pytest.mark.parametrize("name", ["out.csv", "out.tsv", "out.csv.gz", "out.parquet", "out.json", "out.jsonl"])
def test_formats(name, run, tmp_path):
    assert run("regions", *TRIAGE, "--out", tmp_path / name).code == 0
    written = duckdb.sql(f"FROM '{tmp_path / name}'")
    assert written.columns == [
        "patient",
        "actual",
        "class",
        "granule",
        "support",
        "against",
        "confidence",
        "region",
    ]
    assert [row[0] for row in written.fetchall()] == [f"x{number}" for number in range(1, 11)]
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_nothing_is_replaced_unasked(run, save, tmp_path):
    source = save(PATIENTS[0].read_text())
    (tmp_path / "link.csv").symlink_to(source)
    for out in (source, tmp_path / "link.csv"):
        assert "is an input" in run("reduce", source, "--decision=d", "--out", out).err
    assert source.read_text() == PATIENTS[0].read_text()

    database = tmp_path / "work.duckdb"
    assert run("reduce", *TRIAGE, "--out", database, "--out-table=cases").code == 0
    again = ("regions", database, "--table=cases", "--decision=d")
    assert "exists" in run(*again, "--out-table=CASES").err
    assert run(*again, "--out-table=triage").code == run(*again, "--out-table=triage", "--overwrite").code == 0
    with duckdb.connect(str(database)) as connection:
        assert "region" in connection.table("triage").columns and "region" not in connection.table("cases").columns


@pytest.mark.skipif(os.name != "posix", reason="needs a file size limit")
def test_a_write_that_fails_leaves_the_old_file(save, tmp_path):
    import resource

    source, out = save("x,d\n" + "1,a\n" * 20_000), save("old", "out.csv")
    outcome = subprocess.run(
        [*COMMAND, "regions", source, "--decision=d", "--out", out],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)),
        capture_output=True,
        text=True,
    )
    assert outcome.returncode == 2 and "left as it was" in outcome.stderr
    assert out.read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.csv", "table.csv"]


AWKWARD = [
    "a'); DROP TABLE t; --",
    'say "hi"',
    "{{ 7 * 7 }} {% if %}",
    "[bold]x[/]",
    "=1+1",
    "\x1b[31mred",
    "@SUM(A1)",
    "%s {w}",
]


def test_users_text_stays_text(run, tmp_path):
    ids = ["=cmd|' /c calc'!A0", "-5", "+44", "-x7", "@ada", "007", "a;b", "{}"]
    frame = pd.DataFrame({"id": ids} | dict.fromkeys(AWKWARD[1:], AWKWARD) | {AWKWARD[0]: AWKWARD})
    frame = pd.concat([frame, frame])
    frame.to_csv(source := tmp_path / "source.csv", index=False)
    options = (source, "--decision", AWKWARD[0], "--id=id", "--header")
    shown = run("regions", *options, "--out", tmp_path / "out.csv").out + run("describe", *options).out
    assert "\x1b" not in shown and all(text in shown for text in AWKWARD if "\x1b" not in text)
    with (tmp_path / "out.csv").open(newline="") as file:
        lines = list(csv.DictReader(file))[: len(ids)]
    assert [line["actual"] for line in lines] == ["'" * (text[0] in "=@") + text for text in AWKWARD]
    assert [line["id"] for line in lines] == ["'" + ids[0], *ids[1:]]
    assert [json.loads(line["id_json"]) for line in lines] == ids
    assert run("reduce", *options, "--attributes==1+1", "--out=-").out.startswith("id,'=1+1,")
    assert run("reduce", *options, "--attributes==1+1", "--out=-", "--verbatim").out.startswith("id,=1+1,")


def test_help_and_files_do_without_the_heavy_imports():
    def imported(*arguments):
        return subprocess.run(
            [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments],
            capture_output=True,
            text=True,
            check=True,
        ).stderr

    assert not any(f" {name}\n" in imported("--help") for name in ("pandas", "duckdb"))
    assert " pandas\n" not in imported("regions", *TRIAGE)


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_is_clean(sent, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    columns = ", ".join(f"hash(i, {place}) % 5 AS a{place}" for place in range(25))
    duckdb.sql(f"SELECT {columns}, i % 2 AS d FROM range(400000) AS t(i)").write_parquet(
        source := str(tmp_path / "t.parquet")
    )
    arguments = [
        *COMMAND,
        "regions",
        source,
        "--decision=d",
        "--delta=0.5",
        "--show-sql",
        "--out",
        tmp_path / "out.csv",
    ]
    with subprocess.Popen(
        arguments,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"TMPDIR": str(scratch)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
    ) as process:
        said = ""
        while "CREATE TABLE join" not in (line := process.stderr.readline()) and line:
            said += line
        process.send_signal(sent)
        said += process.stderr.read()
    assert process.returncode == 130
    assert "should take roughly" in said and said.endswith("Interrupted.\n") and "Traceback" not in said
    assert not list(scratch.iterdir()) and not (tmp_path / "out.csv").exists()

import gzip
import os
import random

import pandas as pd
import pytest

import sqlrough
from sqlrough import SqlroughError

from servers import Relay, lines, loans

pytestmark = pytest.mark.slow


def relay(monkeypatch, **limits):
    passing = Relay(os.environ["SQLROUGH_TEST_S3"].rpartition(":")[2], **limits)
    monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{passing.port}")
    return passing


def test_an_object_reads_as_the_file_would(bucket):
    text = loans().to_csv(index=False, sep=";", decimal=",").encode()
    objects = {
        "a b.csv": text,
        "t.csv.gz": gzip.compress(text),
        "t.parquet": loans().to_parquet(),
        "000_0": loans().to_parquet(),
    }
    objects["t.jsonl"] = loans().to_json(orient="records", lines=True).encode()
    for key, content in objects.items():
        assert lines(bucket.put(key, content)) == lines(loans()), key
    assert lines(f"s3://{bucket.name}/a*.csv") == lines(loans())


@pytest.mark.parametrize("source", ["t", "t/", "t/*", "t/**/*.parquet", "t/k=007", "t/k=*/x/p.parquet", "t/k=7/000_0"])
def test_a_prefix_or_pattern_reads_as_the_folder_would(source, bucket, save, tmp_path):
    frame = loans().assign(grade=pd.Categorical(["low", "high"] * 30, ["low", "high"], ordered=True))
    parts = {
        "k=007/x/p.parquet": frame[:20],
        "k=7/000_0": frame[20:40],
        "k=8/q.parquet": frame[40:].drop(columns="income"),
    }
    for key, part in (parts | {"_temporary/0/p.parquet": frame, "k=8/q.parquet.bak": frame}).items():
        save(part.to_parquet(index=False), f"t/{key}")
    save("", "t/_SUCCESS"), save("Exported on Monday.", "t/k=8/README"), save(frame.to_parquet(), "t2/p.parquet")
    bucket.upload(tmp_path)
    for options in ({}, {"attributes": "grade"}, {"ignore": "grade,children"}):
        assert lines(f"s3://{bucket.name}/{source}", id=None, **options) == lines(
            f"{tmp_path}/{source}", id=None, **options
        )


def test_only_the_columns_in_use_are_fetched(bucket, monkeypatch):
    draw = random.Random(0)
    frame = loans(2000)
    frame.insert(2, "notes", [{"text": draw.randbytes(500).hex(), "n": 1} for _ in range(2000)])
    url = bucket.put("t.parquet", content := frame.to_parquet(row_group_size=500))
    with relay(monkeypatch) as passing:
        assert lines(url, ignore="notes") == lines(loans(2000))
    assert passing.passed["down"] < len(content) / 5


def test_what_cannot_be_read_is_named(bucket, run):
    (
        bucket.put("a.csv", b"a,b\n1,2\n"),
        bucket.put("b.csv", b"a,b\n1,2\n"),
        bucket.put("cut.parquet", loans().to_parquet()[:-9]),
    )
    causes = {"nope.csv": "no such bucket or object", "*.csv": "only Parquet", "cut.parquet": "cut.parquet: .*Parquet"}
    for key, cause in causes.items():
        with pytest.raises(SqlroughError, match=cause):
            sqlrough.load(f"s3://{bucket.name}/{key}")
    with pytest.raises(SqlroughError, match=r"(?i)bucket"):
        sqlrough.load("s3://not-made/t.csv")
    outcome = run("regions", f"s3://{bucket.name}/a.csv", "--decision", "b", "--out", f"s3://{bucket.name}/out.csv")
    assert (outcome.code, "on this machine" in outcome.err) == (2, True)


@pytest.mark.slow
def test_a_lost_connection_gives_no_result(bucket, monkeypatch):
    url = bucket.put("t.csv", loans(50_000).to_csv().encode())
    with relay(monkeypatch, most_down=300_000), pytest.raises(SqlroughError, match="Cannot read from S3"):
        sqlrough.load(url)

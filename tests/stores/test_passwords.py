"""However a URL is written, and wherever it is given, no message repeats its password. Nothing listens on port 1."""

import traceback

import pytest

import sqlrough

URLS = [
    "postgresql://ada:hunter2@127.0.0.1:1/db",
    "postgresql://ada:hun@ter2@127.0.0.1:1/db",
    "postgresql://ada:hun/ter2@127.0.0.1:1/db",
    "postgresql://ada:12/hunter2@127.0.0.1:1/db",
    "postgresql://ada:hun ter2@127.0.0.1:1/db",
    "postgresql://ada:hun%ter2@127.0.0.1:1/db",
    "postgresql://ada:hun?ter2@127.0.0.1:1/db",
    "postgresql://ada@corp:hunter2@127.0.0.1:1/db",
    "postgresql://127.0.0.1:1/db?password=hunter2",
    "postgresql://127.0.0.1:1/db?password=hun&ter2",
    "postgresql://127.0.0.1:1?password=hun@ter2",
    "jdbc:postgresql://127.0.0.1:1/db?user=ada&password=hunter2",
    "mysql://ada:hunter2@127.0.0.1:1/db",
    "s3://key:hun/ter2@bucket/t.csv",
    "host=127.0.0.1 port=1 password='hun ter2'",
]


@pytest.mark.parametrize("url", URLS)
def test_no_message_has_the_password(url, run):
    table = ["data/patients.csv", "--decision", "d"]
    for command in (
        ["describe", url],
        [url],
        ["describe", "data/patients.csv", url],
        ["rules", url],
        ["predict", url, "data/patients.csv"],
        ["regions", *table, "--out", url],
        ["regions", *table, "--out", url, "--out-table", "t"],
        ["regions", *table, "--out-table", url],
        *[["describe", *table, "--out", url]] * ("://" in url),
    ):
        outcome = run(*command)
        assert (outcome.code, "ter2" in outcome.out + outcome.err) == (2, False), (command, outcome.err)
    with pytest.raises(sqlrough.SqlroughError) as caught:
        sqlrough.load(url)
    assert "ter2" not in "".join(traceback.format_exception(caught.value))

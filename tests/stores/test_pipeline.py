"""The manual's whole pipeline, on PostgreSQL and through dbt."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import sqlrough

from samples import DATA

[SCRIPT] = re.findall(r"```bash\n(.*?)```", (DATA.parent / "docs" / "pipelines.md").read_text("utf-8"), re.DOTALL)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("dbt"), reason="needs dbt with its PostgreSQL adapter on the path")
def test_from_postgres_to_dbt(postgres, tmp_path):
    loans = pd.read_csv(DATA / "credit.csv.gz").rename(columns=str.lower)[["records", "seniority", "amount", "status"]]
    postgres.run("CREATE TABLE loans (loan_id int, records text, seniority int, amount int, status text)")
    with postgres.admin.cursor().copy("COPY loans FROM STDIN") as copy:
        for row in loans.itertuples():
            copy.write_row(row)
    postgres.run(
        "CREATE TABLE applications AS SELECT loan_id, records, seniority, amount FROM loans WHERE loan_id >= 3000"
    )
    postgres.run("DELETE FROM loans WHERE loan_id >= 3000")

    info, models = postgres.admin.info, tmp_path / "models"
    models.mkdir()
    place = f"host: {info.host}, port: {info.port}, user: {info.user}, password: '', dbname: {info.dbname}"
    (tmp_path / "profiles.yml").write_text(
        f"bank: {{target: a, outputs: {{a: {{type: postgres, {place}, schema: {postgres.name}}}}}}}"
    )
    (tmp_path / "dbt_project.yml").write_text("name: bank\nprofile: bank\nflags: {send_anonymous_usage_stats: false}\n")
    (models / "sources.yml").write_text(
        f"sources: [{{name: bank, schema: {postgres.name}, tables: [{{name: applications}}]}}]"
    )

    def month():
        own = {"DATABASE": postgres.url, "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
        return subprocess.run(
            ["bash", "-ec", SCRIPT], cwd=tmp_path, env=os.environ | own, capture_output=True, text=True
        )

    assert (done := month()).returncode == 0, done.stdout + done.stderr
    lines = sqlrough.Model.load(tmp_path / "credit.model").predict(loans[3000:], reasons=2).df()
    found = postgres.run("SELECT action, reason_1 FROM decisions ORDER BY loan_id")
    assert [action for action, _ in found] == list(lines.action) and 0 < (lines.action == "review").mean() < 0.14
    assert [reason or "" for _, reason in found] == list(lines.reason_1.fillna(""))
    postgres.run("UPDATE applications SET amount = 100 * amount")
    assert (stopped := month()).returncode == 1 and "Gate failed: amount has a drift" in stopped.stderr

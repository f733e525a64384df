"""The report, in a real browser where there is one; and results in a notebook."""

import os
import re
import shutil
import subprocess
from base64 import b64decode
from xml.etree.ElementTree import fromstring

import pandas as pd
import pytest

import sqlrough
from sqlrough import Analysis
from sqlrough.report.sampling import sample_of
from sqlrough.results.spread import Spread

from samples import DATA, sample

HOSTILE = ["<script>document.title='run'</script>", "$\\frac{{ 7*7 }}$ 猫 \x07"]
NAME = '<img src=x onerror="document.title=1">'


def hostile_frame(rows=60):
    return pd.DataFrame(
        {
            "key": [f"<b>{n}</b>" for n in range(rows)],
            NAME: [["</pre><i>", "b", "c"][n % 3] for n in range(rows)],
            "d": [HOSTILE[n % 3 == 0 or n % 6 == 1] for n in range(rows)],
        }
    )


@pytest.fixture(scope="module", params=["papers", "default", "model", "matching model"])
def page(request):
    """With its charts and its sections."""
    kind = request.param
    with sqlrough.load(
        hostile_frame(60 if kind in ("papers", "matching model") else 180), decision="d", id="key"
    ) as table:
        subject = Analysis(table).fit() if "model" in kind else Analysis(table)
        counts = {"papers": (4, 8), "default": (1, 8), "model": (1, 6), "matching model": (1, 5)}
        return subject.report(title="</title><script>1</script>").html, *counts[kind]


def test_the_page_stands_alone_and_keeps_text_as_text(page):
    page, charts, sections = page
    assert not re.search(r"<(script|i|link)\b|<img src=x|<b>\d+</b>", page)
    assert all(target.startswith(("data:", "#")) for target in re.findall(r'(?:src|href)="([^"]*)"', page))
    drawn = ["".join(fromstring(b64decode(each)).itertext()) for each in re.findall(r'base64,([^"]+)"', page)]
    assert (len(drawn), page.count("<section")) == (charts, sections)
    assert "$\\frac{{ 7*7 }}$ 猫" in ("".join(drawn) if charts > 1 else page)


@pytest.mark.parametrize(("options", "first"), [({}, "What would happen"), ({"delta": 1}, "The past")])
def test_new_rows_lead_unless_the_papers_model_is_named(options, first):
    html = Analysis(sqlrough.load(hostile_frame(180), decision="d", id="key"), **options).report().html
    assert re.search("<h2>(.*)", html)[1].startswith(first) and html.count("<h2>") == 2


@pytest.mark.slow
@pytest.mark.parametrize("width", [360, 1280])
def test_in_a_browser_every_chart_loads_and_nothing_overflows(page, width, tmp_path):
    page, charts, sections = page
    if not (browser := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on the path")
    (tmp_path / "report.html").write_text(page, encoding="utf-8")
    (tmp_path / "probe.html").write_text(f"""<iframe src="report.html" width="{width}" onload="
        const page = this.contentDocument, root = page.documentElement;
        document.body.textContent = ['seen', [...page.images].filter(each => each.naturalWidth).length,
            page.scripts.length, root.scrollWidth <= root.clientWidth, page.querySelectorAll('section').length];
    "></iframe>""")
    flags = "--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update "
    flags += "--disable-sync --disable-quic --allow-file-access-from-files --dump-dom"
    flags += " --no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [browser, *flags.split(), f"--user-data-dir={tmp_path / 'profile'}", (tmp_path / "probe.html").as_uri()]
    assert (
        f"seen,{charts},0,true,{sections}"
        in subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
    )


@pytest.mark.parametrize("seed", range(10))
def test_the_charts_count_what_the_lines_say(seed):
    regions = sample(seed, rows=45).analysis().regions()
    spread, lines = Spread.of(regions.granules), regions.df()
    steps = (20 * lines.support // (lines.support + lines.against)).clip(upper=19)
    for found, key in ((spread.confidences, steps), (spread.sizes, lines.granule.map(int.bit_length) - 1)):
        drawn = {(place, str(region)): n for place, rows in found.items() for region, n in rows.items() if n}
        assert drawn == lines.groupby([key, lines.region]).size().to_dict()
    assert sum(sum(rows.values()) for rows in spread.classes.values()) == len(lines)


def test_a_sample_keeps_rare_classes_and_knows_its_own_gaps():
    frame = pd.DataFrame({"a": [None if n % 10 == 0 else n % 7 for n in range(500)], "d": ["rare"] + ["usual"] * 499})
    analysis = Analysis(sqlrough.load(frame, decision="d"), target="rare")
    small = analysis.on(sqlrough.Table(sample_of(analysis.counter.encoded, 100, 0)))
    rows = small.regions().df().row - 1
    assert small.regions().pairs == Analysis(sqlrough.load(frame.iloc[rows], decision="d")).regions().pairs
    assert len(rows) == 100 and 0 in set(rows)


def test_a_large_table_is_sampled_and_the_page_says_so():
    table = sqlrough.load(hostile_frame(3000), decision="d", id="key")
    html = "".join(Analysis(table).report(sample=2500, method=method).html for method in (None, "monotone"))
    assert "From a sample of 2,500 of the 3,000 rows" in html and "on the 600 rows that it held out" in html


def test_the_command_needs_no_losses(run, tmp_path):
    options = ["--decision", "d", "--alpha", "1", "--beta", "0", "--out", tmp_path / "page.html", "--json"]
    assert run("report", DATA / "patients.csv", *options).json["rows"] == 10
    assert "Held-out loss" not in (tmp_path / "page.html").read_text("utf-8")


def test_the_command_takes_a_model(run, tmp_path):
    Analysis(sqlrough.load(hostile_frame(180), decision="d", id="key")).fit().save(model := tmp_path / "a.model")
    assert run("report", model, "--out", tmp_path / "page.html", "--json").json["model"] == "scorecard"
    assert "d by a.model" in (tmp_path / "page.html").read_text("utf-8")
    assert run("report", model, "--seed", 1).code == run("report", model, "--out", model).code == 2


def test_results_show_in_a_notebook():
    table = sqlrough.load(hostile_frame(), decision="d", id="key")
    analysis = Analysis(table)
    plotted = [analysis.regions(), analysis.reduce(), analysis.sweep([0.5, 1]), analysis.evaluate(folds=2)]
    others = [table.describe(), analysis.rules(), analysis.fit(), analysis.explain("<b>1</b>"), analysis.relation()]
    for result in [*plotted, *others, plotted[0].lines()]:
        html = result._repr_html_()
        assert "<table>" in html and not re.search("<(script|img|b>|i>)", html)
    assert all(result.plot()._repr_svg_().startswith("<svg") for result in plotted)

"""Files as people save and type them give the clean file's result, or a message that names the cause."""

import gzip
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sqlrough
from sqlrough import SqlroughError

ROWS = [
    ["income", "debts", "town", "repaid"],
    *(
        [f"{1000 + 150 * (i % 7)}.5", str(i % 3 * 6), ["Málaga", "Oslo"][i % 2], ["yes", "no", "no"][i % 3]]
        for i in range(12)
    ),
]


def text(rows=ROWS, separator=",", end="\n", cell=lambda value: value):
    return "".join(separator.join(map(cell, row)) + end for row in rows)


def changed(row, column, value):
    return [[value if (r, c) == (row, column) else cell for c, cell in enumerate(line)] for r, line in enumerate(ROWS)]


def result(path, **options):
    with sqlrough.load(path, **{"decision": "repaid"} | options) as table:
        return sqlrough.Analysis(table, relation="dominance", target="yes").regions().df().to_dict("list")


def column(save, cells, **options):
    """The kind of one column, and the rank of each of its cells."""
    path = save(text([["x", "d"], *([f'"{cell}"', "a"] for cell in cells)], options.pop("between", ",")))
    with sqlrough.load(path, decision="d", attributes="x", **options) as table:
        lines = sqlrough.Analysis(table, relation="dominance", confidence="granule", missing="value").regions().df()
        return table.describe().columns[0].kind, list(lines.granule)


CLEAN = text()
SAME = {
    "semicolons and decimal commas": text(separator=";", cell=lambda value: value.replace(".", ",")),
    "tabs": text(separator="\t"),
    "pipes": text(separator="|"),
    "byte-order mark": "\ufeff" + CLEAN,
    "windows": text(end="\r\n"),
    "old mac": text(end="\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 5),
    "blank rows": CLEAN.replace("\n", "\n\n  \n,,,\n , ,\n", 3) + "\n,,,\n",
    "spaces": text(cell=lambda value: f" {value} "),
    "quotes": text(cell=lambda value: f'"{value}"'),
    "header case": text([[name.upper() for name in ROWS[0]], *ROWS[1:]]),
    "12.0": text(changed(3, 1, "12.0")),
    "zero padding": CLEAN.replace(",6,", ",06,"),
    "decomposed accent": text(changed(1, 2, unicodedata.normalize("NFD", "Málaga"))),
    "title": "Loans, first quarter\n\n" + CLEAN,
    "padded title": "Loans,,,\nExported,2024-01-31,,\n" + CLEAN,
    "separator hint": "sep=;\n" + text(separator=";"),
    "trailing separator": text(end=",\n"),
    "thousands marks": text(cell=lambda value: f'"1,{value[1:]}"' if value.endswith(".5") else value),
    "gzip": gzip.compress(CLEAN.encode()),
}


@pytest.mark.parametrize("name", SAME)
def test_same_result_as_the_clean_file(name, save):
    assert result(save(SAME[name], "other.csv")) == result(save(CLEAN))


SETTLED = {
    "cp1252": (CLEAN.encode("cp1252"), "--encoding", {"encoding": "cp1252"}),
    "utf-16": (CLEAN.encode("utf-16"), "--encoding", {"encoding": "utf-16"}),
    "case": (text(changed(2, 2, "OSLO")), "'OSLO' and 'Oslo'.*--case", {"case": "ignore"}),
    "totals": (CLEAN + "17000,72,Total,\n", "totals.*--skip-lines=-1", {"skip_lines": "-1"}),
    "bare totals": (CLEAN + "16656,72,,\n\n", "totals.*--skip-lines=-1", {"skip_lines": "-1"}),
    "units": (
        text([ROWS[0], ["EUR", "count", "", ""], *ROWS[1:]]),
        "row 1: 'EUR'.*--skip-lines=2",
        {"skip_lines": "2"},
    ),
    "footer": (CLEAN + "Source: the bank\n", "Line 14 has fewer.*--skip-lines 14", {"skip_lines": [14]}),
    "extra cell": (CLEAN + "1,2,Oslo,no,more\n", "Line 14 has more.*--skip-lines 14", {"skip_lines": "14"}),
    "open quote": (CLEAN + '1,2,"Oslo,no\n', "Line 14 has a quote", {"skip_lines": "14"}),
    "no header": (text(ROWS[1:]), "no header.*--columns", {"columns": ROWS[0]}),
}


@pytest.mark.parametrize("name", SETTLED)
def test_a_message_names_the_option_that_settles_it(name, save):
    content, message, options = SETTLED[name]
    with pytest.raises(SqlroughError, match=f"other.csv: .*{message}"):
        result(save(content, "other.csv"))
    assert result(save(content, "other.csv"), **options) == result(save(CLEAN))


@pytest.mark.parametrize("cell", ["#DIV/0!", "about 12", "1_2", "12kg"])
def test_one_dirty_cell_is_named(cell, save):
    path = save(text(changed(5, 1, cell)))
    with pytest.raises(SqlroughError, match=f"'debts', row 5: '{cell}'.*--na"):
        result(path)
    assert result(path, na=[cell]) == result(save(text(changed(5, 1, "")), "gap.csv"))


@pytest.mark.parametrize(
    ("cells", "options", "kind", "granules"),
    [
        (["1", "NA", "n/a", "NaN", "null", "?", "", "2"], {}, "real", [2, 6, 6, 6, 6, 6, 6, 1]),
        (["EU", "NA", "null", "?", ""], {}, "nominal", [1, 1, 1, 2, 2]),
        (["1", "-999", "-999.0", "2"], {"na": "-999"}, "real", [2, 2, 2, 1]),
        (["007", "8", "010"], {}, "real", [3, 2, 1]),
        (["007", "7", "8"], {}, "nominal", [1, 1, 1]),
        (["9007199254740993", "9007199254740992", "1"], {}, "real", [1, 2, 3]),
        (["18446744073709551615", "18446744073709551614"], {}, "real", [1, 2]),
        (["2", "4", "more", "more", "2", "4"], {}, "nominal", [2] * 6),
        (["T", "F", "T"], {}, "nominal", [2, 1, 2]),
        (["true", "FALSE", "True"], {}, "ordinal", [2, 3, 2]),
        (["$1,200.50", "$950", "-$3"], {}, "real", [1, 2, 3]),
        (["5%", "12.5%", "−1%"], {}, "real", [2, 1, 3]),
        (["1 200", "950"], {}, "real", [1, 2]),
        (["1,200", "950"], {"decimal": "point"}, "real", [1, 2]),
        (["1,200", "950"], {"decimal": "comma"}, "real", [2, 1]),
        (["1.200", "950", "3,5"], {"between": ";"}, "real", [1, 2, 3]),
        (["1.200", "950"], {}, "real", [2, 1]),
        (["2024-01-31", "2023-12-01", "2024-01-31 00:00:01"], {}, "real", [2, 3, 1]),
        (["2024-01-01T12:00:00+02:00", "2024-01-01T11:00:00Z"], {}, "real", [2, 1]),
        (["13/01/2024", "01/02/2024"], {}, "real", [2, 1]),
        (["01/13/24", "02/01/24 3:00 PM"], {}, "real", [2, 1]),
        (["02/01/2024", "01/02/2024"], {"date_order": "mdy"}, "real", [1, 2]),
        (["5 Feb 2024", "March 1, 2023", "2024/01/05"], {}, "real", [1, 3, 2]),
        (["9:30", "10:15"], {}, "real", [2, 1]),
        (["{a,b}", "{ b , a }", "{}", "{'a'}"], {}, "set", [2, 2, 4, 3]),
        (["[1, 2]", "[0,5; 2]", "[1.0,2]"], {}, "interval", [2, 3, 2]),
        (["<0.7, 0.3>", "〈0.1, 0.8〉"], {}, "intuitionistic", [1, 2]),
        (["New York", "New\u00a0York"], {}, "nominal", [2, 2]),
        (["Rome", "rome.", "Ｒｏｍｅ"], {"case": "ignore"}, "nominal", [3, 3, 3]),
        (["a", "A"], {"case": "keep"}, "nominal", [1, 1]),
        (["1", "2", "1.0"], {"kinds": "x=nominal"}, "nominal", [2, 1, 2]),
    ],
)
def test_cells(cells, options, kind, granules, save):
    assert column(save, cells, **options) == (kind, granules)


@pytest.mark.parametrize(
    ("cells", "options", "message"),
    [
        (["1,200", "950"], {}, "row 1: '1,200' may have a thousands mark.*--decimal"),
        (["1.200", "950"], {"between": ";"}, "thousands mark.*--decimal"),
        (["1.5", "2.5", "3,5"], {}, "row 3: '3,5' is not written with a decimal point"),
        (["02/01/2024", "01/02/2024"], {}, "day first or month first.*--date-order"),
        (["2024-01-31", "2024-02-31"], {}, "row 2: '2024-02-31' is no date"),
        (["5%", "0.3"], {}, "mixes units"),
        (["<0.1, 0.2>", "<0.7, 0.4>"], {}, r"row 2.*μ \+ ν > 1"),
        (["[2, 1]"], {}, "low end above"),
        (["{a}", "{b}", "{a, b"], {}, "row 3.*sets such as"),
        (["{a}", "{A}"], {}, "differ only in case"),
        (["0.5", "1.5"], {"kinds": {"x": "fuzzy"}}, "row 2.*between 0 and 1"),
        (["low", "high"], {"kinds": {"x": "ordinal"}}, "order"),
    ],
)
def test_doubtful_cells(cells, options, message, save):
    with pytest.raises(SqlroughError, match=message):
        column(save, cells, **options)


@pytest.mark.parametrize(("last", "kind", "distinct"), [("1.6", "real", 4), ("02", "nominal", 4), ("2.0", "real", 3)])
def test_kinds_come_from_all_rows(last, kind, distinct, save):
    path = save("x,d\n" + "1,a\n2,b\n3,a\n" * 17_000 + f"{last},b\n")
    described = sqlrough.load(path).describe().columns[0]
    assert (described.kind, described.distinct) == (kind, distinct)


@pytest.mark.parametrize(
    ("content", "message"),
    [("", "empty"), ("a,d\n", "empty"), ("a,A,d\n1,2,x\n", "both named"), (b"\x1f\x8b\x08junk", "table.csv")],
)
def test_files_with_no_table(content, message, save):
    with pytest.raises(SqlroughError, match=message):
        sqlrough.load(save(content))


def test_a_column_may_hold_its_own_name(save):
    assert sqlrough.load(save("word,spam\nwin,spam\nhi,ham\n"), decision="spam").rows == 2


PIECES = [
    "1",
    "0",
    "12",
    ".",
    ",",
    "-",
    "e",
    "/",
    ":",
    " ",
    "{",
    "}",
    "[",
    "]",
    "<",
    ">",
    ";",
    "a",
    "%",
    "NA",
    "2024",
    "Jan",
    "inf",
]
CELLS = st.lists(st.sampled_from(PIECES), max_size=6).map("".join) | st.text(max_size=5)
KINDS = [None, None, "real", "nominal", "ordinal", "fuzzy", "set", "interval", "intuitionistic"]


def loads_or_explains(path, **options):
    try:
        with sqlrough.load(path, decision="d", **options) as table:
            assert 0 < sqlrough.Analysis(table, relation="dominance", confidence="granule").regions().rows <= table.rows
    except SqlroughError as error:
        assert " Error: " not in str(error), "DuckDB's own message came through"


@settings(max_examples=75)
@given(st.lists(CELLS, min_size=1, max_size=3), st.sampled_from(KINDS))
def test_any_cells_give_a_result_or_our_own_error(save, cells, kind):
    quoted = ('"' + cell.replace('"', '""') + '",a\n' for cell in cells)
    loads_or_explains(save("x,d\n" + "".join(quoted)), attributes="x", kinds={"x": kind} if kind else None)


@given(
    st.text("ad1,;\t\"'\n\r ?{}%@\0", max_size=30),
    st.sampled_from(["x,d\n", "", "@attribute x real\n@attribute d {a}\n@data\n"]),
)
def test_any_file_gives_a_result_or_our_own_error(save, body, head):
    loads_or_explains(save(head + body, "table.arff" if "@" in head else "table.csv"))

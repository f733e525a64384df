"""ARFF, as Weka's specification has it."""

import pytest

import sqlrough
from sqlrough import SqlroughError


@pytest.fixture
def values(save):
    """The values of an attribute of this type, as results show them."""

    def values(type, *lines):
        text = "\n".join(["@relation t", "@attribute n numeric", f"@attribute x {type}", "@data", *lines])
        return list(map(str, sqlrough.Analysis(sqlrough.load(save(text, "t.arff"))).regions().df().actual))

    return values


def test_declared_kinds(save):
    header = "% note\n@RELATION t\n@attribute 'a b' {1, 2,'?'}\n@attribute size NUMERIC\n"
    header += "@attribute class {x,'y, z'}\n@data\n"
    table = sqlrough.load(save(header + "1, 0.5, x\n'?',?,'y, z' % why\n?,2,x\n{1 3, 2 'y, z'}\n", "t.arff"))
    described = [(each.name, each.role, each.kind, each.distinct, each.missing) for each in table.describe().columns]
    assert described == [
        ("a b", "attribute", "nominal", 2, 1),
        ("size", "attribute", "real", 3, 1),
        ("class", "decision", "nominal", 2, 0),
    ]


@pytest.mark.parametrize(
    ("type", "lines", "expected"),
    [
        ("{a, b} % as {c}", ["{1 b} % 1 a", "{0 1} %, 1 b", "{}"], ["b", "a", "a"]),
        ("{'5%', it's}", ["1,'5%' % of all", "1,it's % isn't"], ["5%", "it's"]),
        ("{a, b}", ["{0,3,1,b}", "{0 3 1 b}"], ["b", "b"]),
        ("{low, very high}", ["{1 very high}"], ["very high"]),
        ("date 'yyyy-MM-dd HH:MM:ss.S'", ["1,'2024-02-01 15:30:00'"], ["2024-02-01 15:30:00"]),
        ("{a b}", ["1 a", "2  b", "3\t a"], ["a", "b", "a"]),
        ("{very high, low}", ["1,very high", "1 'very high'"], ["very high"] * 2),
        ("{a, A}", ["1,a", "1,A"], ["a", "A"]),
        ("{1.1, 1.10}", ["1,1.1", "1,1.10"], ["1.1", "1.10"]),
        ("string", [r"1,'a\tb'", r"1,'atb'", r"1,'a\\\'b\%'", r"1,'\u00e9\101'"], ["a\tb", "atb", "a\\'b%", "éA"]),
        ("{a, b}", ["1,a,{1}", "{1 b}, {1.0}"], ["a", "b"]),
        ("date 'MM.yyyy'", ["1,10.2023", "1,02.2024"], ["2023-10-01 00:00:00", "2024-02-01 00:00:00"]),
        ("date dd/MM/yyyy", ["1,01/02/2024"], ["2024-02-01 00:00:00"]),
        ('date "yyyy-MM-dd HH:mm"', ['1,"2024-02-01 09:30"'], ["2024-02-01 09:30:00"]),
        ("date", ["1,2024-02-01T09:30:00"], ["2024-02-01 09:30:00"]),
    ],
)
def test_values(type, lines, expected, values):
    assert values(type, *lines) == expected


def test_a_label_with_a_comma_changes_no_number(save):
    text = "@attribute a {'1,5', '2,5'}\n@attribute x real\n@data\n'1,5',1.234\n'2,5',2.345\n"
    analysis = sqlrough.Analysis(sqlrough.load(save(text, "t.arff")))
    assert list(analysis.regions().df().actual) == [1.234, 2.345]
    analysis.reduce().write(path := save("", "kept.csv"), overwrite=True)
    assert path.read_text().endswith(",2.345\n")


def test_whole_weights_count(save):
    text = "@relation r\n@attribute weight numeric\n@attribute d {a, b}\n@data\n1,a,{5}\n{0 1, 1 b}, {2}\n2,b\n"
    table = sqlrough.load(save(text, "t.arff"))
    assert table.attributes == ["weight"] and list(sqlrough.Analysis(table).regions().df().granule) == [7, 7, 1]


@pytest.mark.parametrize(
    ("type", "line", "message"),
    [
        ("{a, b}", "1,c", "Line 5: 'c' is not declared"),
        ("{a, b}", "1,a,{-5}", "Line 5 has the weight -5"),
        ("{a, b}", "{1 b}, {0.5}", "Line 5 has the weight 0.5"),
        ("{a, b}", "{2 b}", "3 values for 2"),
        ("{a, b}", "1", "1 values for 2"),
        ("{a, b}", "{b}", "no sparse row"),
        ("date 'dd/MM/yyyy HH:MM'", "1,?", "a part twice"),
        ("date EEE", "1,Mon", "no day or time"),
        ("date MM.yyyy", "1,13.2024", "Line 5: '13.2024' is no date"),
        ("date 'ww yyyy'", "1,'13 2024'", "'ww'"),
    ],
)
def test_what_is_refused(type, line, message, values):
    with pytest.raises(SqlroughError, match=message):
        values(type, line)

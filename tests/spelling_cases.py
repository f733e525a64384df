"""Columns to learn from, and the ways in which each of their values may come back."""

from dataclasses import dataclass, field

GAP, UNSEEN = "gap", "unseen"


@dataclass
class Case:
    """`learnt` has the training cells. For each type that new rows may have, `later` has what its cells must be read
    as: a place in `learnt`, GAP or UNSEEN. `unreadable` is text that must stop `predict` and the SQL alike."""

    type: str
    learnt: list
    later: dict
    unreadable: list = field(default_factory=list)
    declared: dict = field(default_factory=dict)


WORDED_GAPS = [(text, GAP) for text in ("", " ", "?", "NA", "n/a", "NaN", "null")]
YES_NO = {
    "VARCHAR": [("True", 0), ("FALSE", 1), ("1", 0), ("0.0", 1), ("", GAP)],
    "BOOLEAN": [("true", 0), ("false", 1)],
    "INT": [("1", 0), ("0", 1)],
    "DOUBLE": [("1", 0), ("0", 1), ("NaN", GAP)],
    "DECIMAL(9,2)": [("1", 0), ("0", 1)],
}
TENTHS = {
    "VARCHAR": [
        ("0.10", 0),
        (".7", 1),
        ("7e-1", 1),
        ("0,7", 1),
        (" 1.15\t", 2),
        ("+1,15", 2),
        ("0.71", UNSEEN),
        *WORDED_GAPS,
    ],
    "FLOAT": [("0.1", 0), ("0.7", 1), ("1.15", 2), ("NaN", GAP)],
    "DOUBLE": [("0.1", 0), ("0.7", 1), ("1.15", 2), ("NaN", GAP), ("9", UNSEEN)],
    "DECIMAL(9,3)": [("0.1", 0), ("0.7", 1), ("1.15", 2)],
    "DECIMAL(38,20)": [("0.1", 0), ("0.7", 1), ("1.15", 2)],
    "INT": [("1", UNSEEN)],
}
NOON = {
    "VARCHAR": [
        *[
            (f"2024-01-01{clock}", 0)
            for clock in (" 12:00+01", "T11:00:00Z", " 11:00", "T16:30:00.000+05:30", " 7:30 -0330")
        ],
        *[("1 Jan 2024, 11:00 AM", 0), ("01/01/24 11:00", 0), ("2024/7/1 12:00 am", 1), ("2024-07-01", 1)],
        *[("2024-11-03 01:30:00.25-05", 2), ("2024-01-01 12:00", UNSEEN), ("Jan 1, 2024 11:00 PM", UNSEEN)],
    ],
    "TIMESTAMP": [("2024-01-01 11:00:00", 0), ("2024-11-03 06:30:00.25", 2)],
    "TIMESTAMPTZ": [
        ("2024-01-01 12:00:00+01:00", 0),
        ("2024-11-03 06:30:00.25Z", 2),
        ("2024-11-03 05:30:00.25Z", UNSEEN),
    ],
    "DATE": [("2024-07-01", 1), ("2024-01-01", UNSEEN)],
}
MOMENTS = ["2024-01-01 11:00:00", "2024-07-01 00:00:00", "2024-11-03 06:30:00.25"]
SETS = {
    "VARCHAR": [("{'a', 'b'}", 0), ("{ B,a , a}", 0), ('{"o\u0301"}', 1), ("{}", 2), ("{c}", UNSEEN), *WORDED_GAPS],
    "VARCHAR[]": [(["b", " A", None], 0), (["Ó", "ó"], 1), ([], 2), (["a"], UNSEEN)],
    "DOUBLE": [("NaN", GAP)],
}
RANGES = {
    "VARCHAR": [("[0.1,0.70]", 0), ("[0,1; 0,7]", 0), ("[ 2 , 3 ]", 1), ("[2, 4]", UNSEEN), *WORDED_GAPS],
    "PAIR": [(("0.1", "0.7"), 0), (("2", "3"), 1), ((None, None), GAP)],
}
CASES = {
    "commas": Case(
        "VARCHAR",
        ["1,5", "3.000,5", "1200", "1,2"],
        {
            "VARCHAR": [("1.200", 2), ("1,200", 3), ("1 200", 2), ("3000,50", 1), ("1.200,0", 2), *WORDED_GAPS],
            "DOUBLE": [("1.2", 3), ("1200", 2), ("1.5", 0), ("1.125", UNSEEN)],
            "DECIMAL(9,3)": [("1.200", 3), ("1200", 2)],
            "FLOAT": [("1.2", 3)],
        },
        ["abc", "1,2,3"],
    ),
    "doubles": Case("DOUBLE", ["0.1", "0.7", "1.15"], TENTHS, ["1,200", "12kg", "true", "1_0"]),
    "floats": Case("FLOAT", ["0.1", "0.7", "1.15"], TENTHS),
    "decimals": Case("DECIMAL(9,2)", ["0.1", "0.7", "1.15"], TENTHS, ["1e30"]),
    "integers": Case(
        "TINYINT",
        ["-3", "5"],
        {
            "VARCHAR": [("−3", 0), ("-$3", 0), ("5.0", 1), ("05", 1), ("-999", GAP), ("-999.0", GAP), ("inf", UNSEEN)],
            "DOUBLE": [("5", 1), ("5.4", UNSEEN), ("NaN", GAP), ("-999", GAP), ("1e300", UNSEEN)],
            "BIGINT": [("5", 1), ("261", UNSEEN), ("-999", GAP)],
            "DECIMAL(9,3)": [("5", 1), ("5.125", UNSEEN)],
        },
        ["5.000", "5,000"],
    ),
    "huge": Case(
        "BIGINT",
        ["9007199254740993", "9007199254740992"],
        dict.fromkeys(("VARCHAR", "BIGINT", "DECIMAL(30,2)"), (("9007199254740993", 0), ("9007199254740992", 1))),
    ),
    "percent": Case("VARCHAR", ["5%", "12.5%"], {"VARCHAR": [("5 %", 0), ("12.5", 1)], "INT": [("5", 0)]}, ["$5"]),
    "fuzzy": Case(
        "DOUBLE", ["0.1", "0.7"], {"FLOAT": [("0.7", 1)], "VARCHAR": [("0.1", 0)]}, ["1.5", "0.7%"], {"kind": "fuzzy"}
    ),
    "codes": Case(
        "INT",
        ["10", "20"],
        {"VARCHAR": [("10", 0), ("20.0", 1), ("K1A", UNSEEN), ("NA", GAP)], "DOUBLE": [("20", 1), ("NaN", GAP)]},
        declared={"kind": "nominal"},
    ),
    "long_codes": Case(
        "BIGINT", ["9007199254740993", "7"], {"VARCHAR": [("7", 1), ("K1A", UNSEEN)]}, declared={"kind": "nominal"}
    ),
    "counts": Case(
        "VARCHAR",
        ["1", "2", "10000000", "4+", "4+ or so"],
        {
            "VARCHAR": [("2.0", 1), ("2", 1), ("4+", 3), ("2.5", UNSEEN), ("nan", UNSEEN), ("-999.0", GAP)],
            "DOUBLE": [("2", 1), ("1e7", 2), ("NaN", GAP), ("-999", GAP), ("1e300", UNSEEN)],
            "INT": [("1", 0)],
            "DECIMAL(9,2)": [("2", 1)],
        },
        declared={"kind": "nominal"},
    ),
    "versions": Case(
        "VARCHAR",
        ["1.1", "1.10", "007", "7", "02", "x"],
        {
            "VARCHAR": [("1.1", 0), ("1.10", 1), ("007", 2), ("7.0", 3), ("07", UNSEEN)],
            "INT": [("7", 3), ("2", UNSEEN)],
        },
        declared={"kind": "nominal"},
    ),
    "padded": Case("VARCHAR", ["01", "02", "K1", "K2"], {"INT": [("2", 1)], "VARCHAR": [("01", 0), ("1", 0)]}),
    "towns": Case(
        "VARCHAR",
        ["Oslo", "Łódź", "New York", "İzmir", "Βόλος", "Việt Trì", "it's"],
        {
            "VARCHAR": [
                *[(text, 0) for text in ("Oslo\t", " OSLO", "oslo.", "Ｏｓｌｏ", "\ufeffOslo\r\n")],
                *[("ŁÓDŹ", 1), ("Ło\u0301dz\u0301", 1), ("new\u00a0york", 2), ("izmir", 3), ("ΒΌΛΟΣ", 4)],
                *[("Vi\u00ea\u0323t Tri\u0300", 5), ("IT'S", 6), ("Lodz", UNSEEN), ("NA", UNSEEN), (" ? ", GAP)],
            ]
        },
    ),
    "many": Case(
        "VARCHAR", [f"Shop {n}" for n in range(45)], {"VARCHAR": [("SHOP 44", 44), ("shop 0", 0), ("shop 45", UNSEEN)]}
    ),
    "yes_no": Case("VARCHAR", ["yes", "no"], YES_NO | {"VARCHAR": [*YES_NO["VARCHAR"], ("Yes", 0), ("maybe", UNSEEN)]}),
    "t_f": Case("VARCHAR", ["t", "f"], YES_NO),
    "true_false": Case("VARCHAR", ["TRUE", "false"], YES_NO, ["maybe"]),
    "booleans": Case("BOOLEAN", ["true", "false"], YES_NO | {"VARCHAR": [("yes", 0), ("F", 1), *WORDED_GAPS]}),
    "bits": Case("INT", ["1", "0"], YES_NO),
    "grades": Case(
        "VARCHAR",
        ["poor", "2", "Good"],
        {"VARCHAR": [("POOR", 0), ("2.0", 1), ("good ", 2), ("superb", GAP)], "INT": [("2", 1)]},
        declared={"order": ["poor", "2", "Good"]},
    ),
    "stars": Case(
        "INT",
        ["3", "1"],
        {"VARCHAR": [("3.0", 0), ("x", GAP)], "FLOAT": [("1", 1), ("7", GAP)]},
        declared={"order": [3, 2, 1]},
    ),
    "days": Case(
        "VARCHAR",
        ["25/02/2024", "01/02/2024", "02/01/2024"],
        {
            "VARCHAR": [
                ("01/02/2024", 1),
                ("2.1.2024", 2),
                ("25/2/24", 0),
                ("2024-02-01", 1),
                ("Feb 1, 2024", 1),
                *WORDED_GAPS,
            ],
            "DATE": [("2024-02-01", 1), ("2024-01-02", 2), ("2024-03-01", UNSEEN)],
            "TIMESTAMP": [("2024-02-01 23:00:00", 1)],
        },
        ["02/25/2024", "45322", "31/02/2024", "soon"],
    ),
    "months_first": Case(
        "VARCHAR", ["02/25/1999", "01/02/2024"], {"VARCHAR": [("2/25/99", 0), ("1/2/2024", 1), ("2 January 2024", 1)]}
    ),
    "dates": Case(
        "DATE",
        ["2024-02-25", "2024-03-03"],
        {"VARCHAR": [("25/02/2024", 0), ("02/25/2024", 0), ("3/03/2024", 1), ("25-Feb-24", 0)]},
        ["01/02/2024", "2024-13-01"],
    ),
    "moments": Case("VARCHAR", MOMENTS, NOON, ["2024-01-01 10:59:60", "2024-01-01T25:00Z"]),
    "nanoseconds": Case("TIMESTAMP_NS", MOMENTS, NOON),
    "zoned": Case("TIMESTAMPTZ", [f"{each}+00" for each in MOMENTS], NOON),
    "times": Case(
        "VARCHAR",
        ["9:30", "10:15:30.5"],
        {"VARCHAR": [("09:30:00.000", 0), ("10:15:30.50", 1), ("9:31", UNSEEN)], "TIME": [("09:30:00", 0)]},
        ["25:00"],
    ),
    "sets": Case("VARCHAR", ["{a, b}", "{ó}", "{}"], SETS, ["a, b", "{a"]),
    "lists": Case("VARCHAR[]", [["a", "b"], ["ó"], []], SETS),
    "number_sets": Case("VARCHAR", ["{1, 2}", "{3}"], {"INT[]": [(["2", "1"], 0)], "VARCHAR": [("{3.0}", 1)]}),
    "tags": Case(
        "VARCHAR",
        ["a|b", "NA"],
        {"VARCHAR": [("B | a", 0), ("NA", 1), ("", GAP)], "VARCHAR[]": [(["a", "b"], 0)]},
        declared={"split": "|"},
    ),
    "intervals": Case("VARCHAR", ["[0.1, 0.7]", "[2, 3]"], RANGES, ["[3, 2]", "5", "[1, 2, 3]", "[1, ]"]),
    "structs": Case("PAIR", [("0.1", "0.7"), ("2", "3")], RANGES),
    "periods": Case(
        "DAYS",
        [("2024-01-01", "2024-02-01")],
        {"DAYS": [(("2024-01-01", "2024-02-01"), 0)], "VARCHAR": [("[2024-01-01, 1 Feb 2024]", 0)]},
    ),
    "degrees": Case(
        "VARCHAR",
        ["<0.7, 0.3>", "<0.1, 0.8>"],
        {"VARCHAR": [("〈0.70,0.3〉", 0), ("⟨0,1; 0,8⟩", 1)], "PAIR": [(("0.1", "0.8"), 1)]},
        ["<0.7, 0.4>", "[0.1, 0.8]"],
    ),
}

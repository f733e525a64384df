"""How the files in this folder were made, by release 0.1.0 (commit a3ed11d). Never make them again with a later one."""

import json
import random
from pathlib import Path

import duckdb
import pandas as pd

import sqlrough

HERE = Path(__file__).parent
TEXT = {
    "nominal": ["Oslo", "Łódź", "New York", "4+"],
    "real": [f"{step * 1.25 - 3}" for step in range(14)],
    "ordinal": ["poor", "fair", "good"],
    "fuzzy": ["0", "0.1", "0.7", "1"],
    "set": ["{}", "{a}", "{a, b}", "{b, c}"],
    "interval": ["[0, 1]", "[0.5, 2]", "[2, 2.5]"],
    "intuitionistic": ["<0.1, 0.8>", "<0.5, 0.5>", "<0.7, 0.1>"],
    "code": ["10", "20", "30"],
    "grade": ["3", "2", "1"],
    "comma": ["1,5", "950", "1.200", "3.000,5"],
    "percent": ["5%", "12.5%", "-999"],
    "day": ["25/01/2024", "01/02/2024", "03/02/2024"],
    "moment": ["2024-01-01 12:00:00+01:00", "2024-01-01 11:30:00", "2024-01-02 00:00:00"],
    "clock": ["9:30", "10:15", "23:59:59"],
    "flag": ["true", "false"],
    "tags": ["x", "x|y", "z | y"],
    "low": ["1", "2"],
    "high": ["2.5", "7"],
}
TYPED = {
    "float32": "[0.1, 0.7, 2.5]::FLOAT[]",
    "decimal": "[1.15, 2.5, 10]::DECIMAL(9, 2)[]",
    "big": "[9007199254740993, 9007199254740992, 5]",
    "tiny": "[1, 2, 3]::UTINYINT[]",
    "nanos": "['2024-01-01', '2024-02-01', '2024-03-01 10:00:00']::TIMESTAMP_NS[]",
    "zoned": "['2024-01-01 12:00:00+02', '2024-01-01 11:00:00+00', '2024-06-01 00:00:00+00']::TIMESTAMPTZ[]",
    "boolean": "[true, false, true]",
    "list": "[['a'], ['a', 'b'], []]",
    "struct": "[{'lo': 1, 'hi': 5}, {'lo': 1, 'hi': 2}, {'lo': 3, 'hi': 9}]",
}
DECLARED = {
    "ordinal": {"order": TEXT["ordinal"]},
    "fuzzy": {"kind": "fuzzy", "prefer": "low", "price": 2.5},
    "code": {"kind": "nominal"},
    "grade": {"order": [3, 2, 1]},
    "tags": {"split": "|"},
    "joined": {"join": ["low", "high"]},
}


def write_tables(rng):
    for name, rows in (("old", 40), ("new", 20)):
        picks = [rng.random() for _ in range(rows)]
        known = [rng.random() > 0.1 for _ in picks]
        frame = pd.DataFrame({"key": [f"r{row}" for row in range(rows)]})
        for column, cells in TEXT.items():
            frame[column] = [cells[int(p * len(cells))] if k else "" for p, k in zip(picks, known, strict=True)]
        frame["d"] = ["yes" if pick + rng.gauss(0, 0.1) > 0.5 else "no" for pick in picks]
        frame.to_csv(HERE / f"{name}.csv", index=False)
        places = frame[["key", "d"]].assign(place=[int(3 * p + 1) * k for p, k in zip(picks, known, strict=True)])
        columns = ", ".join(f'({cells})[place] AS "{column}"' for column, cells in TYPED.items())
        duckdb.from_df(places).select(f"key, {columns}, d").write_parquet(str(HERE / f"{name}.parquet"))


def main():
    write_tables(random.Random(0))
    roles, schema = {"decision": "d", "id": "key"}, {"columns": DECLARED, "read": {"na": ["-999"]}}
    sqlrough.load(HERE / "old.csv", schema=schema, **roles).describe().write(HERE / "schema.toml")
    expected = {"schema": {}, "models": {}}
    for relation in ("equality", "dominance"):
        question = {"relation": relation, "target": "yes" if relation == "dominance" else None}
        regions = sqlrough.Analysis(sqlrough.load(HERE / "old.csv", schema=HERE / "schema.toml"), **question).regions()
        expected["schema"][relation] = regions.df().to_csv(index=False)
        jobs = {name: ("csv", {"attributes": name}) for name in [*list(TEXT)[:-2], "joined"]}
        jobs |= {name: ("parquet", {"attributes": name}) for name in TYPED}
        jobs |= {"ignoring_case": ("csv", {"attributes": "nominal,set,ordinal", "case": "ignore"}), "free": ("csv", {})}
        for name, (suffix, options) in jobs.items():
            table = sqlrough.load(
                HERE / f"old.{suffix}", schema=schema if suffix == "csv" else None, **roles, **options
            )
            model = sqlrough.Analysis(table, **question).fit()
            model.save(HERE / "models" / f"{relation}-{name}.model")
            expected["models"][f"{relation}-{name}"] = {
                "source": f"new.{suffix}",
                "lines": model.predict(HERE / f"new.{suffix}").df().to_csv(index=False),
                "rules": str(model.rules()),
            }
    (HERE / "expected.json").write_text(json.dumps(expected, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

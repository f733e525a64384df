"""Weka's ARFF: declared kinds, and the last attribute as the decision."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TextIO

from sqlrough.engines import Cells, DuckDB
from sqlrough.errors import SqlroughError
from sqlrough.io.options import Expected, Reading
from sqlrough.io.readers.delimited import read_rows
from sqlrough.io.readers.layout import beyond_doubt
from sqlrough.theory import Kind, tidy

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_CELL = re.compile(rf"[ \t]*({_QUOTED}|[^,\t%]*)\s*(,|%.*|$|(?<=\t))")
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.+)", re.IGNORECASE)
_SPARSE_CELL = re.compile(rf"(\d+)\s+({_QUOTED}|[^,}}]+)")

Lines = Iterator[tuple[int, str]]


@dataclass(frozen=True)
class Attribute:
    name: str
    kind: Kind | None
    labels: tuple[str, ...] = ()


def read(engine: DuckDB, text: TextIO, expected: Expected) -> Cells:
    stripped = ((number, line.strip()) for number, line in enumerate(text, 1))
    lines = ((number, line) for number, line in stripped if line and not line.startswith("%"))
    attributes = _attributes(lines)
    reading = Reading(header=False, columns=tuple(each.name for each in attributes), skip_lines=frozenset([0]))
    rows = (_row(attributes, *line) for line in lines)
    if any(numbers := [expected.new_rows and each.kind is Kind.REAL for each in attributes]):
        rows = ([beyond_doubt(cell) if n else cell for n, cell in zip(numbers, row, strict=True)] for row in rows)
    cells = read_rows(engine, rows, reading, expected, whole=expected.new_rows)
    cells.missing_marks = ("",)  # a quoted '?' is a value
    declared = zip(cells.fields, attributes, strict=True)
    cells.fields = [replace(field, kind=each.kind, is_decision=each is attributes[-1]) for field, each in declared]
    return cells


def _attributes(lines: Lines) -> list[Attribute]:
    attributes: list[Attribute] = []
    for number, line in lines:
        if line.lower().startswith("@data") and attributes:
            return attributes
        if declaration := _ATTRIBUTE.match(line):
            name, type = _value(declaration[1]), declaration[2]
            if type.startswith("{"):
                labels = tuple(_cells(number, type[1:].rpartition("}")[0]))
                boolean = {label.lower() for label in labels} == {"false", "true"}
                attributes.append(Attribute(name, None if boolean else Kind.NOMINAL, labels))
            elif type.lower().startswith(("numeric", "real", "integer", "date")):
                attributes.append(Attribute(name, Kind.REAL))
            elif type.lower().startswith("string"):
                attributes.append(Attribute(name, Kind.NOMINAL))
            else:
                raise SqlroughError(f"Line {number}: attribute {name!r} has type {type!r}, which is no single value.")
    raise SqlroughError("It is not ARFF: it needs @attribute lines, then @data. See --format.")


def _row(attributes: list[Attribute], number: int, line: str) -> list[str]:
    if line.startswith("{"):  # sparse: what is left out is zero, or the first label
        given = {int(place): _value(cell) for place, cell in _SPARSE_CELL.findall(line)}
        cells = [given.pop(place, (*each.labels, "0")[0]) for place, each in enumerate(attributes)]
        cells += given.values()
    else:
        cells = _cells(number, line)
    if len(cells) != len(attributes):
        raise SqlroughError(f"Line {number} has {len(cells)} values for {len(attributes)} attributes. Mend the line.")
    for cell, each in zip(cells, attributes, strict=True):
        if cell and each.labels and cell not in each.labels:
            raise SqlroughError(
                f"Line {number}: {cell!r} is not declared for {each.name!r}. Add it to the @attribute line."
            )
    return cells


def _cells(number: int, line: str) -> list[str]:
    cells, position = [], 0
    while cell := _CELL.match(line, position):
        cells.append(_value(cell[1]))
        position = cell.end()
        if position == len(line):
            return cells
    raise SqlroughError(f"Line {number} cannot be read from {line[position:][:40]!r} on.")


def _value(cell: str) -> str:
    cell = cell.strip()
    if re.fullmatch(_QUOTED, cell):
        return tidy(re.sub(r"\\(.)", r"\1", cell[1:-1]))
    return "" if cell == "?" else tidy(cell)

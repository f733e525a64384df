"""Weka's ARFF: declared kinds, and the last attribute as the decision."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TextIO

from sqlrough.engines import Cells, DuckDB
from sqlrough.errors import SqlroughError
from sqlrough.io.options import Expected, Reading
from sqlrough.io.readers import java_dates
from sqlrough.io.readers.delimited import read_rows
from sqlrough.io.readers.layout import beyond_doubt
from sqlrough.theory import Kind, as_fraction, kept_apart, tidy

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_UNCOMMENTED = re.compile(rf"(?:(?<![^\s,{{])(?:{_QUOTED})|[^%])*")
_CELL = re.compile(rf"[ \t]*({_QUOTED}|[^,\t]*)\s*(,|$|(?<=\t))")
_WORD = re.compile(rf"{_QUOTED}|[^\s,]+")
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.+)", re.IGNORECASE)
_SPARSE_CELL = re.compile(rf"\s*([0-9]+)\s+({_QUOTED}|[^,]+)\s*(?:,|$)")
_WEIGHT = re.compile(r"[\s,}]\s*\{\s*([-+.\deE]+)\s*\}$")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|[0-3]?[0-7]{1,2}|.)")
_ESCAPED = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))

Lines = Iterator[tuple[int, str]]


@dataclass(frozen=True)
class Attribute:
    name: str
    kind: Kind | None
    left_out: str
    """What a sparse row means by not giving it."""
    labels: frozenset[str] = frozenset()
    plain: Callable[[str], str] | None = None
    """From a cell to text that the rules for text cannot mistake."""


def read(engine: DuckDB, text: TextIO, expected: Expected) -> Cells:
    lines = ((number, line) for number, line in enumerate(map(_without_comment, text), 1) if line)
    attributes = _attributes(lines)
    if not expected.new_rows:  # only a model can expect a decimal comma here
        attributes = [replace(each, plain=None) if each.plain is beyond_doubt else each for each in attributes]
    names, weighted = [each.name for each in attributes], False

    def rows() -> Iterator[list[str]]:
        nonlocal weighted
        for number, line in lines:
            line, weight = _without_weight(number, line)
            weighted |= weight != 1
            yield [*_row(attributes, number, line), str(weight)]

    reading = Reading(header=False, columns=(*names, kept_apart("weight", names, "_")), skip_lines=frozenset([0]))
    cells = read_rows(engine, rows(), reading, expected, whole=expected.new_rows)
    cells.missing_marks, weights = ("",), replace(cells.fields.pop(), is_weight=True)  # a quoted '?' is a value
    declared = zip(cells.fields, attributes, strict=True)
    cells.fields = [
        replace(field, kind=each.kind, sure=field.sure or each.kind is Kind.REAL, is_decision=each is attributes[-1])
        for field, each in declared
    ] + [weights] * weighted
    return cells


def _without_comment(line: str) -> str:
    return (match[0] if "%" in line and (match := _UNCOMMENTED.match(line)) else line).strip()


def _attributes(lines: Lines) -> list[Attribute]:
    attributes: list[Attribute] = []
    for number, line in lines:
        if line.lower().startswith("@data") and attributes:
            return attributes
        if declaration := _ATTRIBUTE.match(line):
            attributes.append(_attribute(number, _value(declaration[1]), declaration[2]))
    raise SqlroughError("It is not ARFF: it needs @attribute lines, then @data. See --format.")


def _attribute(number: int, name: str, type: str) -> Attribute:
    if type.startswith("{"):
        listed = type[1:].rpartition("}")[0]
        labels, words = _cells(listed), _words(listed)
        labels = labels if len(labels) > 1 else words or [""]
        boolean = {label.lower() for label in labels} == {"false", "true"} and len(labels) == 2
        return Attribute(name, None if boolean else Kind.NOMINAL, labels[0], frozenset(labels + words + _cells(listed)))
    if type.lower().startswith(("numeric", "real", "integer")):
        return Attribute(name, Kind.REAL, "0", plain=beyond_doubt)
    if type.lower().startswith("date"):
        pattern = _value(type[len("date") :])
        return Attribute(name, Kind.REAL, "1970-01-01", plain=java_dates.reader(pattern) if pattern else None)
    if type.lower().startswith("string"):
        return Attribute(name, Kind.NOMINAL, "0")
    raise SqlroughError(f"Line {number}: attribute {name!r} has type {type!r}, which is no single value.")


def _without_weight(number: int, line: str) -> tuple[str, int]:
    if not (found := line.endswith("}") and _WEIGHT.search(line)):
        return line, 1
    if (weight := as_fraction(found[1])) is None or weight < 0 or weight.denominator != 1:
        raise SqlroughError(
            f"Line {number} has the weight {found[1]}. A weight must be a whole number of rows, 0 or more."
        )
    return line[: found.start() + 1].rstrip(", \t"), int(weight)


def _row(attributes: list[Attribute], number: int, line: str) -> list[str]:
    if sparse := line.startswith("{"):
        given = _sparse(number, line[1:].removesuffix("}"))
    else:
        cells = _cells(line)
        if len(cells) != len(attributes) and len(words := _words(line)) == len(attributes):
            cells = words
        given = dict(enumerate(cells))
    if (count := max(given, default=-1) + 1) > len(attributes) or (count < len(attributes) and not sparse):
        raise SqlroughError(f"Line {number} has {count} values for {len(attributes)} attributes. Mend the line.")
    return [
        _checked(number, each, given[place]) if place in given else each.left_out
        for place, each in enumerate(attributes)
    ]


def _sparse(number: int, inside: str) -> dict[int, str]:
    words = _words(inside)
    if len(words) % 2 == 0 and all(word.isdecimal() for word in words[::2]):
        return dict(zip(map(int, words[::2]), words[1::2], strict=True))
    if _SPARSE_CELL.sub("", inside):
        raise SqlroughError(f"Line {number} is no sparse row such as {{1 x, 3 y}}. Mend the line.")
    return {int(place): _value(cell) for place, cell in _SPARSE_CELL.findall(inside)}


def _checked(number: int, attribute: Attribute, cell: str) -> str:
    if cell and attribute.labels and cell not in attribute.labels:
        raise SqlroughError(
            f"Line {number}: {cell!r} is not declared for {attribute.name!r}. Add it to the @attribute line."
        )
    try:
        return attribute.plain(cell) if cell and attribute.plain else cell
    except ValueError:
        raise SqlroughError(
            f"Line {number}: {cell!r} is no date in the format declared for {attribute.name!r}. Mend the line."
        ) from None


def _cells(line: str) -> list[str]:
    """Parted by commas or tabs. People leave the quotes off labels with blanks, so this is tried before `_words`."""
    cells, position = [], 0
    while cell := _CELL.match(line, position):
        cells.append(_value(cell[1]))
        if (position := cell.end()) == len(line):
            break
    return cells


def _words(line: str) -> list[str]:
    """Parted by blanks too, as Weka does."""
    return list(map(_value, _WORD.findall(line)))


def _value(cell: str) -> str:
    cell = cell.strip()
    if cell[:1] in "'\"" and re.fullmatch(_QUOTED, cell):
        return tidy(_ESCAPE.sub(_unescaped, cell[1:-1]))
    return "" if cell == "?" else tidy(cell)


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    if code[0] in "01234567":
        return chr(int(code, 8))
    return chr(int(code[1:], 16)) if code[1:] else _ESCAPED.get(code, code)

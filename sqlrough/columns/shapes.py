"""What the words in cells look like. The patterns are in lower case, and mean the same to RE2, Java and PostgreSQL."""

import re

from sqlrough.io.options import NOT_A_NUMBER

_POWER = r"(e[-+]?\d+)?"
_END = rf"\s*[-+]?((\d+\.?\d*|\.\d+){_POWER}|inf)\s*"
_COMMA_END = r"\s*[-+]?\d+([.,]\d+)?\s*"
_PAIR = f"({_END},{_END}|{_COMMA_END};{_COMMA_END})"
_SPACED = r"\d{1,3}(['’ ]\d{3})+"
_CLOCK = r"\d{1,2}:\d\d(:\d\d(\.\d+)?)?"
_MONTH = (
    "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)"
)
_YEAR = r"(\d\d|\d{4})"
_INFINITY = "[-+]?inf(inity)?"


def _number(digits: str) -> str:
    return rf"[-+−]?([$€£¥] ?-?)?({digits})( ?[%$€£])?"


def _written(point: str, thousands: str) -> str:
    grouped = rf"[1-9]\d{{0,2}}({thousands}\d{{3}})+({point}\d*)?|{_SPACED}({point}\d+)?"
    return _number(rf"(\d+({point}\d*)?|{point}\d+){_POWER}|{grouped}") + f"|{_INFINITY}"


# The first pattern that fits a word is its shape.
NUMBER_SHAPES = {
    "whole": _number(rf"\d+|{_SPACED}"),
    "power": rf"[-+]?\d+e[-+]?\d+|{_INFINITY}",
    "point_or_thousands": _number(r"[1-9]\d{0,2}\.\d{3}"),
    "comma_or_thousands": _number(r"[1-9]\d{0,2},\d{3}"),
    "point": _written(r"\.", ","),
    "comma": _written(",", r"\."),
}
IN_DOUBT = ("comma_or_thousands", "point_or_thousands")
SHAPES = NUMBER_SHAPES | {
    "na": "|".join(NOT_A_NUMBER),
    "boolean": "true|false",
    "iso_date": rf"\d{{4}}-\d\d-\d\d([t ]{_CLOCK} ?(z|utc|[-+]\d\d(:?\d\d)?)?)?",
    "date": (
        rf"(\d{{1,2}}/\d{{1,2}}/{_YEAR}|\d{{1,2}}[-.]\d{{1,2}}[-.]\d{{4}}|\d\d[-.]\d\d[-.]\d\d"
        rf"|\d{{4}}[-./]\d{{1,2}}[-./]\d{{1,2}}"
        rf"|\d{{1,2}}[-. ]+{_MONTH}[-., ]+{_YEAR}|{_MONTH}\.? \d{{1,2}},? \d{{4}})"
        r"(,? \d{1,2}:\d\d(:\d\d)?( [ap]m)?)?"
    ),
    "clock": _CLOCK,
    "set": r"\{[^{}]*\}",
    "interval": rf"\[{_PAIR}\]",
    "intuitionistic": f"[<〈⟨]{_PAIR}[>〉⟩]",
    "error": r"#[a-z/0]+[!?]|#n/a|[-–—]+|\.",  # a spreadsheet's errors, and what people type for no value
}
PATTERNS = SHAPES | {
    # Most labels fail this one test, and are spared the others.
    "telling": rf"[^\p{{L}}].*|{SHAPES['na']}|true|false|{_INFINITY}|{_MONTH}\.? .*",
    # As the dialects write a number as text. Six decimals are as many as Spark writes without an exponent.
    "numbered_label": r"-?((0|[1-9]\d{0,29})(\.\d{0,6}0*)?|[1-9](\.\d+e-?|(\.\d+)?e[-+])[0-2]?\d)",
    "moment": r"\d{4}-(0?[1-9]|1[0-2])-(0?[1-9]|[12]\d|3[01])( ([01]?\d|2[0-4]):[0-5]\d(:[0-5]\d(\.\d+)?)?)?",
    "day_first": r"(1[3-9]|[23]\d)[-./ ]\d.*",
    "month_first": r"\d\d?[-./ ](1[3-9]|[23]\d)[-./ ].*",
}


def is_plain_number(text: str) -> bool:
    return bool(re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d\d?)?", text.lower(), re.ASCII))

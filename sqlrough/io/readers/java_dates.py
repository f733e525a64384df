"""Dates in the patterns of Java's SimpleDateFormat, which ARFF files declare."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache

from sqlrough.errors import SqlroughError

_ISO = re.compile(r"[yY]{4}-MM-dd(('T'| )[Hhk]{2}:[^a]*)?")
_TOKEN = re.compile(r"'([^']*)'|([A-Za-z])\2*|.")
_DIRECTIVES = {
    "yy": "%y", "y": "%Y", "YYYY": "%Y", "MMM": "%b", "MMMM": "%B", "M": "%m", "d": "%d", "D": "%j",
    "EEEE": "%A", "E": "%a", "H": "%H", "h": "%I", "a": "%p", "m": "%M", "s": "%S", "S": "%f",
    "Z": "%z", "X": "%z", "z": "%Z",
}  # fmt: skip
"""By the whole run of a letter, else by the letter."""


def reader(pattern: str) -> Callable[[str], str]:
    """From such a date to ISO 8601. It raises ValueError for text that does not fit.

    >>> reader("MM.yyyy")("03.2024"), reader("d/M/yy'T'HH:mm")("1/3/24T09:30"), reader("h a")("9 PM")
    ('2024-03-01', '2024-03-01 09:30:00', '21:00:00')
    """
    if _ISO.fullmatch(pattern):
        return str
    format = "".join(_directive(token, pattern) for token in _TOKEN.finditer(pattern))
    has_day, has_time = (bool(re.search(f"%[{letters}]", format)) for letters in ("yYbBmdj", "HIMS"))
    fields = re.findall("%[^%]", format.replace("%%", ""))
    if len(set(fields)) < len(fields) or not (has_day or has_time):
        raise SqlroughError(f"The date format {pattern!r} names a part twice, or no day or time. Mend it.")

    @lru_cache(10_000)
    def iso(text: str) -> str:
        moment = datetime.strptime(text, format)
        return str(moment if has_day and has_time else moment.date() if has_day else moment.time())

    return iso


def _directive(token: re.Match[str], pattern: str) -> str:
    if not token[2]:
        return (token[0] if token[1] is None else token[1] or "'").replace("%", "%%")
    if directive := _DIRECTIVES.get(token[0]) or _DIRECTIVES.get(token[2]):
        return directive
    raise SqlroughError(f"The date format {pattern!r} has {token[0]!r}, which sqlrough cannot read. Use ISO dates.")

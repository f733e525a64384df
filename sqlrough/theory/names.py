"""Finding a column by the name that a user typed."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from sqlrough.errors import SqlroughError, suggestion

Names = str | Iterable[str]


def tidy(text: object) -> str:
    return unicodedata.normalize("NFC", str(text)).strip()


def label_of(value: object) -> str:
    """A value as a label. Python's True is SQL's true."""
    return str(value).lower() if isinstance(value, bool) else tidy(value)


def name_key(text: object) -> str:
    """What is left of a name when case, outer spaces and the spelling of accents do not count."""
    return re.sub(r"^'(?=[-=+@])", "", tidy(text)).casefold()  # our own CSV results guard names such as =x


def find(name: object, known: Sequence[str], option: str) -> str:
    return find_all([str(name)], known, option)[0]


def find_all(names: Names | None, known: Sequence[str], option: str) -> list[str]:
    """Columns from a list, or from one string with commas between the names."""
    if names is None:
        return []
    by_key = {name_key(name): name for name in known}
    if isinstance(names, str):
        names = [names] if name_key(names) in by_key else list(filter(str.strip, names.split(",")))
    found = {name: by_key.get(name_key(name)) for name in map(str, names)}
    for name in (name for name in found if found[name] is None):
        raise SqlroughError(f"{option} names an unknown column, {name!r}. {suggestion(name, known)}")
    return list(dict.fromkeys(filter(None, found.values())))


def kept_apart(name: str, taken: Iterable[str], suffix: str) -> str:
    """A user's column's name in a result, where it must not be one of our own."""
    keys = set(map(name_key, taken))
    while name_key(name) in keys:
        name += suffix
    return name


def header_names(cells: Iterable[object]) -> list[str]:
    """A source's column names, tidied. A column with no name is named for its place."""
    names = [tidy(cell) or unnamed(place) for place, cell in enumerate(cells)]
    places: dict[str, int] = {}
    for place, name in enumerate(names, 1):
        if (first := places.setdefault(name_key(name), place)) != place:
            raise SqlroughError(f"Columns {first} and {place} are both named {name!r}. Rename one of them.")
    return names


def unnamed(place: int) -> str:
    return f"column{place + 1}"

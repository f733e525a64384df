"""Finding a column by the name that a user typed."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from sqlrough.errors import SqlroughError, suggestion

Names = str | Iterable[str]


def tidy(text: object) -> str:
    return unicodedata.normalize("NFC", str(text)).strip()


def fold(text: object) -> str:
    """What is left of a name when case, outer spaces and the spelling of accents do not count."""
    return re.sub(r"^'(?=[-=+@])", "", tidy(text)).casefold()  # our own CSV results guard names such as =x


def find(name: object, known: Sequence[str], option: str) -> str:
    for candidate in known:
        if fold(candidate) == fold(name):
            return candidate
    raise SqlroughError(f"{option} names an unknown column, {str(name)!r}. {suggestion(str(name), known)}")


def find_all(names: Names | None, known: Sequence[str], option: str) -> list[str]:
    """Columns from a list, or from one string with commas between the names."""
    if names is None:
        return []
    by_fold = {fold(name): name for name in known}
    if isinstance(names, str):
        names = [names] if fold(names) in by_fold else list(filter(str.strip, names.split(",")))
    return list(dict.fromkeys(by_fold.get(fold(name)) or find(name, known, option) for name in names))


def header_names(cells: Iterable[object]) -> list[str]:
    """A source's column names, tidied. A column with no name is named for its place."""
    names = [tidy(cell) or unnamed(place) for place, cell in enumerate(cells)]
    places: dict[str, int] = {}
    for place, name in enumerate(names, 1):
        if (first := places.setdefault(fold(name), place)) != place:
            raise SqlroughError(f"Columns {first} and {place} are both named {name!r}. Rename one of them.")
    return names


def unnamed(place: int) -> str:
    return f"column{place + 1}"

"""The one error that users are meant to see."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from types import ModuleType


class SqlroughError(ValueError):
    """Bad input or usage. The message names the cause and the fix, and never a password."""

    def __init__(self, message: str) -> None:
        super().__init__(without_passwords(message))


class ClassAbsent(SqlroughError):
    """The rows lack a class that the question needs."""


def without_passwords(text: str, whole: bool = False) -> str:
    """A message or, `whole`, one URL, in which a password may even hold spaces. A path has only one slash left.

    >>> without_passwords("Got postgresql://ada:s@cret@db/loans and host=db password=secret")
    'Got postgresql://ada:***@db/loans and host=db password=***'
    """
    text = re.sub(r"(?i)(password|pwd|secret|token)\s*=" + (".*" if whole else r"\s*('.*'|\S+)"), r"\1=***", text)
    # In a message, a later @ is none of the URL's if a port or the stars come first.
    password = ".*@" if whole else r"(?:(?![0-9]+[/?:,\s]|\*\*\*@|\s).*@|\S*@)"
    return re.sub(r"(\w:/{1,2}[^:/\s]*:)" + password, r"\1***@", text)


def listing(names: Iterable[object], most: int = 12, separator: str = ", ") -> str:
    """Names for a message: the first few, then how many more."""
    shown = [str(name) for name in names]
    more = f" and {len(shown) - most:,} more" if len(shown) > most else ""
    return separator.join(shown[:most]) + more


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """The sentence that follows an unknown name."""
    names = list(map(str, known))
    close = get_close_matches(wrong, names, n=1)
    return (f"Did you mean {close[0]!r}? " if close else "") + f"Choose from: {listing(names)}."


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise SqlroughError(
            f"This needs the {extra!r} extra. In sqlrough's folder, run: pip install '.[{extra}]'"
        ) from error


def no_such_table(name: str | None, names: list[str]) -> SqlroughError:
    wrong = "Say what to read with --table or --query." if name is None else f"There is no table {name!r}."
    return SqlroughError(f"{wrong} Its tables: {listing(names) or 'none'}.")


def table_exists(name: str) -> SqlroughError:
    return SqlroughError(f"The table {name!r} exists. Choose another name, or give --overwrite.")

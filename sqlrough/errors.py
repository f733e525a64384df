"""The one error that users are meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from types import ModuleType


class SqlroughError(ValueError):
    """Bad input or usage. The message names the cause and the fix."""


def listing(names: Iterable[object], most: int = 12) -> str:
    """Names for a message: the first few, then how many more."""
    shown = [str(name) for name in names]
    more = f" and {len(shown) - most:,} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + more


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

"""Reading the numbers and choices that users give as options."""

import re
from collections.abc import Mapping
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import TypeVar

from sqlrough.errors import SqlroughError, suggestion

Number = int | float | str | Decimal | Fraction
Item = TypeVar("Item")
Choice = TypeVar("Choice", bound=StrEnum)

# Bounded, because Fraction("1e999999999") would compute every digit.
_NUMBER = re.compile(r"[-+]?(\d{1,40}/[1-9]\d{0,39}|(\d{1,40}\.?\d{0,40}|\.\d{1,40})([eE][-+]?\d{1,2})?)")


def as_fraction(value: object) -> Fraction | None:
    """The number as written, so 0.7 is 7/10 and not the nearest float. None if it is no number."""
    text = str(value).strip()
    return Fraction(text) if _NUMBER.fullmatch(text) else None


def exact(value: Number, option: str) -> Fraction:
    number = as_fraction(value)
    if number is None:
        raise SqlroughError(f"{option} must be a number such as 0.75 or 3/4, not {value!r}.")
    return number


def whole(value: int | str, option: str, least: int, most: int) -> int:
    number = as_fraction(value)
    if number is None or number.denominator != 1 or not least <= number <= most:
        raise SqlroughError(f"{option} must be a whole number from {least:,} to {most:,}, not {value!r}.")
    return int(number)


def share_of(value: Number, option: str) -> Fraction:
    share = as_fraction(value)
    if share is None or not 0 <= share < 1:
        raise SqlroughError(f"{option} is a share, at least 0 and below 1, not {value!r}.")
    return share


def named(choices: Mapping[str, Item], value: object, option: str) -> Item:
    if (name := str(value).strip().lower()) not in choices:
        raise SqlroughError(f"{option} cannot be {value!r}. {suggestion(str(value), choices)}")
    return choices[name]


def choose(choices: type[Choice], value: object, option: str) -> Choice:
    return named({each.value: each for each in choices}, value, option)


def assignments(text: str, option: str, example: str) -> dict[str, str]:
    """`a=1,b=2` as a dictionary."""
    found: dict[str, str] = {}
    for item in filter(str.strip, text.split(",")):
        name, equals, value = (part.strip() for part in item.rpartition("="))
        if not equals or name in found:
            problem = f"names {name!r} twice" if equals else f"cannot read {item!r}"
            raise SqlroughError(f"{option} {problem}. Write it like {example}.")
        found[name] = value
    return found

"""Which other spellings stand for a known label. sql/cells/label.sql makes the same keys from cells."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from decimal import Decimal
from itertools import permutations

from sqlrough.columns.shapes import PATTERNS

_WIDE = {chr(ord(letter) + 0xFEE0): letter for letter in "abcdefghijklmnopqrstuvwxyz0123456789"}
_ALIKE = str.maketrans(_WIDE | {"ς": "σ"})
_NUMBERED = re.compile(PATTERNS["numbered_label"], re.ASCII | re.IGNORECASE)
TRUTHS = {("true", "1"): {"true", "t", "yes", "y", "1"}, ("false", "0"): {"false", "f", "no", "n", "0"}}
"""How a BOOLEAN and a column of numbers write each truth, and the labels that mean it."""


def likeness(label: str) -> str:
    """What labels share if they differ only in case, in the width of their letters, or by a final period."""
    return label.replace("İ", "i").lower().translate(_ALIKE).rstrip(".")


def key(label: str, keep_case: bool) -> str:
    """What a label shares with its other spellings.

    >>> key("2.0", False) == key("2", False), key("Yes", False), key("Yes", True)
    (True, 'yes', 'Yes')
    """
    if _NUMBERED.fullmatch(label):
        return f"{Decimal(label):.6f}"
    return label if keep_case else likeness(label)


def by_key(labels: Collection[str], keep_case: bool) -> dict[str, str]:
    """Each key that only one label has, with that label.

    >>> by_key(["Yes", "No"], False)["1.000000"], by_key(["1.1", "1.10"], False)
    ('Yes', {})
    """
    own, others = defaultdict(list), {}
    for label in labels:
        own[key(label, keep_case)].append(label)
    digits = [label for label in labels if label.isdigit()]
    if len(unpadded := {key(label.lstrip("0") or "0", keep_case): [label] for label in digits}) == len(digits):
        others = unpadded  # a column of numbers cannot keep the zeros, unless they tell codes apart
    meant = {forms: [each for each in labels if each.lower() in words] for forms, words in TRUTHS.items()}
    if all(meant.values()) or len(labels) == 1:
        others |= {key(form, keep_case): found for forms, found in meant.items() for form in forms if found}
    return {name: found[0] for name, found in (others | own).items() if len(found) == 1}


def accents(texts: Iterable[str]) -> list[tuple[str, str]]:
    """The other ways to write these texts' accented letters, longest first, for a dialect that cannot compose them."""
    found = {}
    letters = {letter for text in texts if not text.isascii() for letter in text + text.lower() + text.upper()}
    for letter in letters:
        base, *signs = list(unicodedata.normalize("NFD", letter))
        for order in permutations(signs):
            for joined in range(len(signs)):
                written = unicodedata.normalize("NFC", base + "".join(order[:joined])) + "".join(order[joined:])
                if unicodedata.normalize("NFC", written) == letter:
                    found[written] = letter
    return sorted(found.items(), key=lambda pair: (-len(unicodedata.normalize("NFD", pair[0])), pair))

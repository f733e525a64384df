"""One value of an attribute, cut into ranges or groups of labels. sql/scorecard/axis.sql gives a row its code."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from sqlrough.columns import ColumnSpec, plain_number
from sqlrough.theory import Kind

MISSING, OTHER = 0, 1
"""Codes. Ranges follow the missing value, and groups of labels follow "any other label"."""
_PART_NAMES = {Kind.INTERVAL: ("low end", "high end"), Kind.INTUITIONISTIC: ("μ", "ν")}


@dataclass(frozen=True)
class Axis:
    feature: int
    part: int = 0
    cuts: tuple[str, ...] = ()
    """The least value of each range but the first."""
    groups: tuple[tuple[str, ...], ...] | None = None
    element: str | None = None
    """Of a set. Its two ranges are the sets without it and those with it."""
    special: tuple[str, ...] = ()
    """Numbers that stand outside the order. Each has a code, before the ranges'."""
    given: bool = False
    """Whether the schema has its cuts, so that its own table keeps them all."""

    @property
    def ordered(self) -> bool:
        return self.groups is None

    @property
    def first(self) -> int:
        """The codes below this are never merged."""
        return 1 + len(self.special) if self.ordered else 2

    @property
    def size(self) -> int:
        return self.first + (len(self.cuts) + 1 if self.groups is None else len(self.groups))

    @property
    def labels(self) -> list[str]:
        """All the user's text that it holds."""
        return [label for group in self.groups or () for label in group] if self.element is None else [self.element]

    def merged(self, codes: Sequence[int]) -> "Axis":
        """With a new code for each old one."""
        own = codes[self.first :]
        if self.groups is None:
            starts = zip(self.cuts, pairwise(own), strict=True)
            return replace(self, cuts=tuple(cut for cut, (below, above) in starts if below != above))
        groups: dict[int, list[str]] = {code: [] for code in sorted(set(own))}
        for code, labels in zip(own, self.groups, strict=True):
            groups[code] += labels
        return replace(self, groups=tuple(tuple(sorted(labels)) for labels in groups.values()))

    def narrowed(self, codes: Collection[int]) -> tuple["Axis", list[int]]:
        """The coarsest axis that can still say whether a row has one of these codes, and what they become on it."""
        new, inside = list(range(self.first)), [code in codes for code in range(self.first, self.size)]
        if self.ordered:
            new += accumulate((below != above for below, above in pairwise(inside)), initial=self.first)
        else:
            new += (self.first + (each != inside[0]) for each in inside)
        return self.merged(new), sorted({new[code] for code in codes})

    def name(self, spec: ColumnSpec) -> str:
        return f"{spec.name} ({_PART_NAMES[spec.kind][self.part]})" if spec.ends else spec.name

    def condition(self, spec: ColumnSpec, codes: Collection[int], most_labels: int = 1000) -> str:
        return f"{self.name(spec)} {self.text(spec, codes, most_labels)}"

    def text(self, spec: ColumnSpec, codes: Collection[int], most_labels: int = 1000) -> str:
        """What follows the name, for the rows that have one of these codes. Ranges must be neighbours.

        >>> Axis(0, cuts=("25", "35")).text(ColumnSpec("age", type="DOUBLE"), [0, 2])
        '≥ 25 and < 35, or missing'
        """
        special = [each for code, each in enumerate(self.special, 1) if code in codes]
        known = [code for code in sorted(codes) if code > len(self.special)]
        parts = [*([self._known(spec.parts[self.part], known, most_labels)] if known else []), *special]
        parts += ["missing"] * (MISSING in codes)
        return ("" if known else "= " if special else "is ") + ", or ".join(parts)

    def _known(self, spec: ColumnSpec, codes: list[int], most_labels: int) -> str:
        def listed(labels: Sequence[str]) -> str:
            more = f" and {len(labels) - most_labels} more" * (len(labels) > most_labels)
            shown = (f'"{label}"' if "," in label else plain_number(label, spec) for label in labels[:most_labels])
            return ", ".join(shown) + more

        if len(codes) == self.size - 1 - len(self.special):
            return f"is known and not {', '.join(self.special)}" if self.special else "is known"
        if self.groups is not None:
            named = [group for code, group in enumerate(self.groups, 2) if (code in codes) != (OTHER in codes)]
            labels = sorted(label for group in named for label in group)
            if OTHER in codes:
                return f"is not {listed(labels)}" if codes[1:] else "is any other"
            return f"is one of {listed(labels)}" if labels[1:] else f"= {listed(labels)}"
        low, high = (["", *self.cuts, ""][place] for place in (codes[0] - self.first, codes[-1] - self.first + 1))
        if self.element is not None:
            return f"{'has' if low else 'lacks'} {self.element}"
        if spec.order:
            steps = spec.order[int(low or 0) : int(high or len(spec.order))]
            return f"is {steps[0]} to {steps[-1]}" if steps[1:] else f"= {steps[0]}"
        low, high = (plain_number(each, spec) + "%" * (spec.unit == "%" and each != "") for each in (low, high))
        return " and ".join([f"≥ {low}"] * bool(low) + [f"< {high}"] * bool(high))

"""The classes of the decision, or the one target that cuts it."""

from dataclasses import dataclass, replace

from sqlrough.theory.actions import USUAL_ACTIONS, Actions
from sqlrough.theory.losses import Region

IN_TARGET, REST = 0, 1
"""With a target, the only two classes."""
_COLUMNS = ("actual", "class", "granule", "support", "against", "confidence", "region")


@dataclass(frozen=True)
class Concepts:
    labels: tuple[str, ...]
    """The classes in their tie-breaking order, or the target as typed."""
    label_type: str
    """The type of the decision's cells, in which results give the class too."""
    targeted: bool = False
    downward: bool = False
    texts: tuple[str | None, ...] = ()
    """Each label's value, as SQL writes it."""
    cut: tuple[str, str | None] | None = None
    """Where a target cuts an ordered decision: the value, and its type unless it is a plain number."""
    rest: str | None = None
    """What the rows outside a target are, where that has a name: the one other class, or the other side of a cut."""
    ordered: bool = False
    """Whether the classes run from worst to best, and all their unions are in question."""
    actions: Actions | None = None
    """The user's names for accept, defer and reject. Lines then have a column `action`."""

    def words(self, region: Region, label: str = "a class") -> str:
        """Without a target, a row that is surely bad is positive too, and must not read as accepted."""
        if self.targeted:
            return (self.actions or USUAL_ACTIONS)[region]
        return f"decided as {label}" if region is Region.POSITIVE else "undecided"

    @property
    def names(self) -> tuple[str, ...]:
        """The classes as people read them. `class_names` are the keys of results."""
        return (self.labels[0], self.rest or f"other than {self.labels[0]}") if self.targeted else self.labels

    @property
    def class_names(self) -> tuple[str, ...]:
        return (self.labels[0], f"not {self.labels[0]}") if self.targeted else self.labels

    def name(self, key: str) -> str:
        return self.names[1] if self.targeted and key == self.class_names[1] else key

    @property
    def columns(self) -> tuple[str, ...]:
        """Those that lines have beside the user's."""
        return (*_COLUMNS, *["action"] * bool(self.actions), *["at_least", "at_most"] * self.ordered)

    def numbered(self) -> "Concepts":
        """Called by their numbers."""
        return replace(self, labels=tuple(map(str, range(len(self.labels)))), label_type="INTEGER", actions=None)

    @property
    def classes(self) -> int:
        return len(self.class_names)

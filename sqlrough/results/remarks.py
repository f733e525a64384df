"""What a reader of any result should know about how the table was taken."""

from functools import cached_property
from typing import Any

from sqlrough.columns import TypedTable
from sqlrough.errors import listing
from sqlrough.granules import GranuleCounter
from sqlrough.granules.direction_check import contrary_criteria
from sqlrough.theory import Missing

_SENTENCES = {
    "identifiers": "Left out as identifiers: {}. Naming a column in --attributes or the schema keeps it.",
    "no_decision": "Rows left out for having no decision: {}.",
    "dropped": "Rows dropped for having missing values: {}.",
    "binned": "For the papers' model, cut into {bins}: {}. See --bins.",
    "radii": "Values match if they are this close: {}. See --radius.",
    "contrary": "The data runs against the direction of: {}. See --prefer-low.",
}


def giveaway_note(attribute: str, decision: str) -> str:
    return f"{attribute} by itself all but gives {decision} away. If it is known only after the outcome, give --ignore."


def notes_on_reading(table: TypedTable) -> list[str]:
    return _worded(_left_out(table), None)


def _left_out(table: TypedTable) -> dict[str, Any]:
    identifiers = [column.name for column in table.columns if column.identifier]
    return {"identifiers": identifiers, "no_decision": table.cells.rel.rows - table.decision.values[0].present}


def _worded(facts: dict[str, Any], bins: str | None) -> list[str]:
    found = {key: value for key in _SENTENCES if (value := facts.get(key))}
    found |= {"radii": [listing(f"{name} {size}" for name, size in found["radii"].items())]} if "radii" in found else {}
    texts = {key: f"{value:,}" if isinstance(value, int) else ", ".join(value) for key, value in found.items()}
    return [_SENTENCES[key].format(text, bins=bins) for key, text in texts.items()]


class Remarks:
    def __init__(self, counter: GranuleCounter, delta_chosen: bool = False) -> None:
        self._counter, self._settings, self.delta_chosen = counter, counter.settings, delta_chosen

    @cached_property
    def _found(self) -> dict[str, Any]:
        encoded = self._counter.encoded
        decided = encoded.table.decision.values[0].present
        return {
            "binned": [each.name for each in encoded.codebook.attributes if each.bins],
            **(
                {"radii": radii}
                if (radii := {c.name: c.spec.radius.shown for c in encoded.table.attributes if c.spec.radius})
                else {}
            ),
            **_left_out(encoded.table),
            "dropped": decided - encoded.rows.rows if self._settings.missing is Missing.DROP else 0,
            "contrary": contrary_criteria(encoded),
        }

    def notes(self, without: str = "") -> list[str]:
        own = any(
            each.declared.cuts is not None or each.spec.special for each in self._counter.encoded.table.attributes
        )
        bins = "bins, by the schema where it says how" if own else f"{self._settings.bins} bins"
        return _worded({key: value for key, value in self._found.items() if key != without}, bins)

    def to_dict(self) -> dict[str, Any]:
        options = self._settings.options() | {"delta": self._settings.delta.shown}
        shown = {key: options[key] for key in ("relation", "delta", "target", "confidence", "missing")}
        return shown | self._found | {"notes": self.notes()}

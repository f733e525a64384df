"""The rows that contradict the most others. All of it comes from counts, and no pair is listed."""

from dataclasses import dataclass
from itertools import groupby

from sqlrough.granules import Cases
from sqlrough.reducts.methods.consistency import Consistency

_MOST_SHOWN = 10


@dataclass(frozen=True)
class Suspect:
    id: str
    rated: str
    contradictions: int
    fits: str
    """The class in which it would have the fewest, and among those the nearest to its own."""
    would_have: int


@dataclass(frozen=True)
class SetAside:
    """Without so many of the worst `rows`, so many contradictory `pairs` are gone."""

    rows: int
    pairs: int


class Suspects:
    def __init__(self, method: Consistency) -> None:
        self._method, self._engine, self._words = method, method.engine, method.counter.codebook.words
        self._ranked = self._engine.table("unions/suspects", cases=method.cases.rel, words=self._words)

    def worst(self) -> list[Suspect]:
        encoded, found = self._method.counter.encoded, []
        form = {"rows": encoded.rows, "cells": encoded.table.cells.rel, "id": encoded.table.id[1], "most": _MOST_SHOWN}
        rows = self._engine.fetch(
            "unions/worst", suspects=self._ranked, ranges=self._method.ranges, words=self._words, **form
        )
        rows.sort(key=lambda row: (-row[4], row[0]))
        for (_, id, own, weight, count), group in groupby(rows, key=lambda row: row[:5]):
            cones = [(k, above - weight * (k == own), below - weight * (k == own)) for *_, k, above, below in group]
            would_have = {
                label: sum(above * (k < label) + below * (k > label) for k, above, below in cones)
                for label in range(encoded.concepts.classes)
            }
            _, _, best = min((pairs, abs(label - own), label) for label, pairs in would_have.items())
            labels = encoded.concepts.labels
            found.append(Suspect(id, labels[own], count, labels[best], would_have[best]))
        return found

    def for_most(self) -> SetAside:
        """The fewest of the worst rows that are in over half of the pairs. A pair among them has two ends there."""
        method, engine, among_them = self._method, self._engine, 0
        while method.contradictions:
            first = engine.table("unions/first", suspects=self._ranked, ends=method.contradictions // 2 + among_them)
            [(rows, ends)] = engine.fetch("unions/set_aside", suspects=first)
            counts = method.planner.fresh().count_one(Cases(first), method.everything)
            ranges = engine.query("unions/ranges", counts=counts, allowed=method.allowed)
            [(_, among_them)] = engine.fetch("unions/totals", ranges=ranges)
            if 2 * (ends - among_them) > method.contradictions:
                return SetAside(rows, ends - among_them)
        return SetAside(0, 0)

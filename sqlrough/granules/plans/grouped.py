"""GROUP BY: under equality at δ = 1, rows with the same codes are one granule."""

from dataclasses import dataclass, replace

from sqlrough.engines import Engine, Rel
from sqlrough.granules.cases import Batch, Cases, Counts, union, word_masks
from sqlrough.granules.codebook import Codebook

_FEW_CLASSES = 3


@dataclass(frozen=True)
class _Sums:
    """One row for each granule, with a column for each class and pair of summed columns."""

    engine: Engine
    rel: Rel
    words: list[str]
    names: list[str]
    pairs: list[tuple[str, ...]]
    classes: int

    def counts(self) -> Counts:
        return replace(self._spread(self.rel, self.words, merged=False), compact=self)

    def stored(self) -> Counts:
        return replace(self, rel=self.engine.store("sums", self.rel)).counts()

    def alike(self) -> Counts:
        sums = self.engine.step("fast/alike_sums", sums=self.rel, names=self.names)
        return self._spread(sums, self.names, merged=True)

    def _spread(self, sums: Rel, key: list[str], merged: bool) -> Counts:
        form = {"sums": sums, "key": key, "merged": merged, "pairs": self.pairs, "classes": self.classes}
        return Counts(self.engine.query("fast/class_counts", **form), key, has_totals=True)


def grouped_counts(engine: Engine, codebook: Codebook, classes: int, cases: Cases, batch: Batch) -> Counts:
    words = list(word_masks(codebook, union(batch)))
    places = [codebook.words.index(word) for word in words]
    masks = {number: codebook.masks(subset) for number, subset in batch.items()}
    subsets = [(number, *(masks[number][place] for place in places)) for number in batch]
    if classes > _FEW_CLASSES:
        return Counts(engine.query("fast/group", cases=cases, words=words, subsets=subsets), words)
    pairs = [cases.summed[start : start + 2] for start in range(0, len(cases.summed), 2)]
    sums = {f"sum{n}_{each}": (pair, each) for n, pair in enumerate(pairs) for each in range(classes)}
    rel = engine.query("fast/class_sums", cases=cases, words=words, subsets=subsets, sums=sums)
    return _Sums(engine, rel, words, list(sums), pairs, classes).counts()

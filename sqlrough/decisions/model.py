"""A fitted model, and its file."""

import json
import re
from dataclasses import asdict, dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

import duckdb

from sqlrough.decisions.features import Feature, Origin
from sqlrough.engines.base import Rel
from sqlrough.engines.duck import DuckDB
from sqlrough.errors import SqlroughError
from sqlrough.tables.bins import Bins
from sqlrough.tables.concepts import Concepts
from sqlrough.theory.kinds import Kind
from sqlrough.theory.settings import Delta, Settings
from sqlrough.theory.values import exact

FORMAT = 1
_TYPE = re.compile(r"[A-Z_ ]+(\(\d+,\d+\)|\[\])?")


@dataclass(frozen=True)
class View:
    """One way of finding like cases: those that match on `quorum` of these features."""

    features: tuple[int, ...]
    quorum: int

    @property
    def delta(self) -> Delta:
        return Delta(Fraction(self.quorum, len(self.features)) if self.features else Fraction(1))


@dataclass(frozen=True)
class Fitted:
    settings: Settings
    decision: Feature
    id: str | None
    labels: tuple[str, ...]
    label_type: str
    cut: bool
    """Whether the target cuts an ordered decision, rather than naming a class."""
    downward: bool
    features: tuple[Feature, ...]
    views: tuple[View, ...]
    smoothing: Fraction
    read: dict[str, Any]
    """The reading options that bear on values."""
    class_sizes: tuple[int, ...]
    loo_loss: float | None
    evidence: bytes = field(default=b"", repr=False)
    """The whole file."""

    @property
    def concepts(self) -> Concepts:
        return Concepts(self.labels, "class", self.label_type, self.settings.target is not None, self.downward)

    def document(self) -> str:
        plain = {name: value for name, value in asdict(self).items() if name != "evidence"}
        return json.dumps(
            {"format": FORMAT} | plain | {"settings": self.settings.options(), "smoothing": str(self.smoothing)}
        )


def file_bytes(engine: DuckDB, fitted: Fitted, evidence: Rel) -> bytes:
    path = engine.folder / engine.new_name("model")
    engine.run(engine.macros("model/file").write(evidence, path, fitted.document()))
    return path.read_bytes()


def evidence_rows(engine: DuckDB, fitted: Fitted) -> Rel:
    """The model's evidence as a feature table, with row numbers below 0."""
    (path := engine.folder / engine.new_name("model")).write_bytes(fitted.evidence)
    return engine.store("evidence", engine.macros("model/file").evidence(path))


def read_model(path: Path) -> Fitted | None:
    """None if the file is something else."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        if file.read(4) != b"PAR1":
            return None
    engine = DuckDB()
    try:
        (link := engine.folder / "model").symlink_to(path.resolve())  # a name that cannot be taken for a pattern
        documents = engine.run(engine.macros("model/file").document(link))
        return _fitted(json.loads(documents[0][0]), path.read_bytes()) if documents else None
    except SqlroughError as error:
        raise SqlroughError(f"{path}: {error}") from error
    except (duckdb.Error, ValueError, KeyError, TypeError, IndexError) as error:
        raise SqlroughError(f"{path} is damaged. Copy it again, or fit the model again.") from error
    finally:
        engine.close()


def _fitted(document: dict[str, Any], data: bytes) -> Fitted:
    if (version := document.pop("format")) != FORMAT:
        raise SqlroughError(f"The model has format {version!r}, and this sqlrough reads {FORMAT}. Upgrade sqlrough.")
    parsed: dict[str, Any] = {
        "settings": Settings.parse(**document["settings"]),
        "decision": _feature(document["decision"]),
        "label_type": _type(document["label_type"]),
        "features": tuple(map(_feature, document["features"])),
        "views": tuple(View(tuple(map(int, each["features"])), int(each["quorum"])) for each in document["views"]),
        "smoothing": exact(document["smoothing"], "The smoothing"),
    }
    return Fitted(**_tuples(document) | parsed, evidence=data)


def _feature(entry: dict[str, Any]) -> Feature:
    origin = replace(Origin(**_tuples(entry["origin"])), types=tuple(map(_type, entry["origin"]["types"])))
    bins = Bins(**_tuples(entry["bins"])) if entry["bins"] else None
    return Feature(entry["column"], Kind(entry["kind"]), origin, bool(entry["prefer_low"]), bins)


def _type(name: str) -> str:
    """Types go into SQL unquoted, so a file must not be able to put anything else there."""
    if not _TYPE.fullmatch(name):
        raise ValueError(name)
    return name


def _tuples(entry: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in entry.items()}

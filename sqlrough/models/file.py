"""A model's file. It is Parquet: the evidence as rows, and all else as JSON in its metadata."""

import glob
import hashlib
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from sqlrough.columns.new_rows import with_labels
from sqlrough.engines import DuckDB, Rel, blaming_source
from sqlrough.errors import SqlroughError
from sqlrough.models import format1
from sqlrough.models.matching import MatchingModel
from sqlrough.theory import exact

FORMAT = 2
_LABEL, _BLANK = b"sqlrough-sha256:", b"0" * 64
"""The checksum follows this label, and is of the whole file with zeros in its own place."""


def with_evidence(engine: DuckDB, model: MatchingModel, evidence: Rel) -> MatchingModel:
    document = {"format": FORMAT} | msgspec.to_builtins(replace(model, file=b""), enc_hook=str)
    path, blank = engine.folder / engine.new_name("model"), (_LABEL + _BLANK).decode()
    engine.run(engine.macros("model/file").write(evidence, path, msgspec.json.encode(document).decode(), blank))
    return replace(model, file=_signed(path.read_bytes()))


def _signed(data: bytes) -> bytes:
    before, label, rest = data.rpartition(_LABEL)
    after = rest[len(_BLANK) :]
    return before + label + hashlib.sha256(before + label + _BLANK + after).hexdigest().encode() + after


def read_model(path: Path) -> MatchingModel | None:
    """None if the file is something else."""
    if not path.is_file():
        return None
    with closing(DuckDB()) as engine:
        try:
            with path.open("rb") as file:
                if file.read(4) != b"PAR1":
                    return None
            with blaming_source():
                documents = engine.run(engine.macros("model/file").document(glob.escape(str(path.resolve()))))
            if not documents:
                return None
            document, data = msgspec.json.decode(documents[0][0], type=dict), path.read_bytes()
            version = document.get("format")
            if (_LABEL in data or version == FORMAT) and _signed(data) != data:
                raise SqlroughError("its checksum is wrong")
            if version in (1, FORMAT):
                return _model(engine, format1.migrated(document) if version == 1 else document, data)
        except OSError as error:
            raise SqlroughError(f"{path}: {error.strerror}.") from error
        except (SqlroughError, msgspec.DecodeError, UnicodeError) as error:
            raise SqlroughError(
                f"{path} is damaged ({error}). Copy it again or, if it is a model, fit it again."
            ) from error
    raise SqlroughError(
        f"{path}: The model has format {version!r}, and this sqlrough reads 1 and {FORMAT}. Upgrade sqlrough."
    )


def _model(engine: DuckDB, document: dict[str, Any], data: bytes) -> MatchingModel:
    model = replace(msgspec.convert(document, MatchingModel, dec_hook=lambda _, text: exact(text, "It")), file=data)
    if model.decision.recorded:
        return model
    with blaming_source():
        evidence = model.evidence(engine)
    known = model.decision.order or (model.labels if model.settings.target is None else None)
    decision = model.decision.knowing(list(known)) if known and model.decision.reader == "label" else model.decision
    features = (with_labels(engine, spec, evidence, f"f{number}_0") for number, spec in enumerate(model.features))
    return replace(model, decision=decision, features=tuple(features))

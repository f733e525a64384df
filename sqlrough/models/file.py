"""Opening a model's file, of any format."""

import glob
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from sqlrough.columns.new_rows import with_labels
from sqlrough.engines import DuckDB, blaming_source
from sqlrough.errors import SqlroughError
from sqlrough.models.container import LABEL, signed, with_file
from sqlrough.models.matching import format1
from sqlrough.models.matching.model import MatchingModel
from sqlrough.models.scorecard.card import Scorecard
from sqlrough.theory import exact

_FORMATS = (1, MatchingModel.format, Scorecard.format)


def read_model(path: Path) -> MatchingModel | Scorecard | None:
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
            if (LABEL in data or version in _FORMATS[1:]) and signed(data) != data:
                raise SqlroughError("its checksum is wrong")
            if version == Scorecard.format:
                return replace(msgspec.convert(document, Scorecard), file=data)
            if version in _FORMATS:
                return _model(engine, format1.migrated(document) if version == 1 else document, data)
        except OSError as error:
            raise SqlroughError(f"{path}: {error.strerror}.") from error
        except (SqlroughError, msgspec.DecodeError, UnicodeError) as error:
            raise SqlroughError(
                f"{path} is damaged ({error}). Copy it again or, if it is a model, fit it again."
            ) from error
    raise SqlroughError(
        f"{path}: The model has format {version!r}, and this sqlrough reads 1 to {_FORMATS[-1]}. Upgrade sqlrough."
    )


def rewritten(model: MatchingModel | Scorecard) -> MatchingModel | Scorecard:
    """With a file that has its present options."""
    with closing(DuckDB()) as engine:
        if isinstance(model, Scorecard):
            return with_file(engine, model)
        return with_file(engine, model, engine.query("model/rows", evidence=model.evidence(engine)))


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

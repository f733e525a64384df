"""A model's file. It is Parquet, with JSON and a checksum in its metadata. Only a matching model has rows in it."""

import hashlib
from dataclasses import replace
from typing import TypeVar

import msgspec

from sqlrough.engines import DuckDB, Rel
from sqlrough.models.fitted import Fitted

Model = TypeVar("Model", bound=Fitted)
LABEL, _BLANK = b"sqlrough-sha256:", b"0" * 64
"""The checksum follows this label, and is of the whole file with zeros in its own place."""


def with_file(engine: DuckDB, model: Model, evidence: Rel | None = None) -> Model:
    document = {"format": model.format} | msgspec.to_builtins(replace(model, file=b""), enc_hook=str)
    path, blank = engine.folder / engine.new_name("model"), (LABEL + _BLANK).decode()
    engine.run(engine.macros("model/file").write(evidence, path, msgspec.json.encode(document).decode(), blank))
    return replace(model, file=signed(path.read_bytes()))


def signed(data: bytes) -> bytes:
    before, label, rest = data.rpartition(LABEL)
    after = rest[len(_BLANK) :]
    return before + label + hashlib.sha256(before + label + _BLANK + after).hexdigest().encode() + after

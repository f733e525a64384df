"""Commands whose SOURCE may be a model."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import sqlrough
from sqlrough.cli.app import refuse
from sqlrough.cli.options import Question, Source, given

if TYPE_CHECKING:
    from sqlrough.api.model import Model

COLUMN_OPTIONS = ("decision", "time", "attributes", "ignore", "kinds", "schema")
RESOURCES = ("source", "threads", "memory_limit")
SETTLED = "was settled when the model was fitted"


def model_at(
    source: Source, question: Question, used: Collection[str], review_share: str | None = None
) -> "Model | None":
    """The model, if that is what SOURCE names. Of SOURCE's options, the command then takes only those `used`."""
    from sqlrough.io.writers import Inputs
    from sqlrough.models.file import read_model

    if (fitted := read_model(path := Path(source.source).expanduser())) is None:
        return None
    refuse(SETTLED, **given(replace(question, loss=None, actions=None)))
    refuse(SETTLED, **{name: getattr(source, name) for name in COLUMN_OPTIONS})
    refuse("has no use with a model", **{name: True for name in given(source) if name not in used})
    model = sqlrough.Model(fitted, inputs=Inputs((path,)))
    return model.deciding(loss=question.loss, review_share=review_share, actions=question.actions)

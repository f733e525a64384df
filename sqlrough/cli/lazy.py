"""The engine is imported only once a command runs, which keeps --help quick."""

from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sqlrough.cli.run import Run


def running(*arguments: Any, **options: Any) -> "AbstractContextManager[Run]":
    from sqlrough.cli import run

    return run.running(*arguments, **options)

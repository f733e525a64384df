"""What every command does: spread its option groups out, and turn failures into exit codes."""

import dataclasses
import functools
import inspect
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sqlrough.errors import SqlroughError
from sqlrough.report.blocks import safe

if TYPE_CHECKING:
    from contextlib import AbstractContextManager

    from sqlrough.cli.run import Run

GATE_FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"sqlrough {version('sqlrough')}")
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[bool, typer.Option("--version", help="Show the version.", callback=_show_version)] = False,
) -> None:
    """Which cases to accept, defer or reject, which columns matter, and why: rough sets in SQL."""


@dataclasses.dataclass
class Facts:
    """A result that is no more than what is printed, with --json and without."""

    facts: dict[str, Any]
    text: str

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        return self.facts


def tell(message: str) -> None:
    print(safe(message), file=sys.stderr)


def running(*arguments: Any, **options: Any) -> "AbstractContextManager[Run]":
    """`run.running`. The engine is imported only now, which keeps --help quick."""
    from sqlrough.cli import run

    return run.running(*arguments, **options)


def command(function: Callable[..., None]) -> None:
    """Register a command. An argument whose type is a dataclass stands for all of that class's options."""
    own = inspect.signature(function).parameters
    groups: dict[str, Any] = {
        name: each.annotation for name, each in own.items() if dataclasses.is_dataclass(each.annotation)
    }
    spread = [
        option.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for name, each in own.items()
        for option in (inspect.signature(groups[name]).parameters.values() if name in groups else [each])
    ]

    @functools.wraps(function)
    def run(**options: Any) -> None:
        for name, group in groups.items():
            options[name] = group(**{field.name: options.pop(field.name) for field in dataclasses.fields(group)})
        try:
            function(**options)
        except SqlroughError as error:
            tell(f"Error: {error}")
            raise typer.Exit(BAD_INPUT) from error
        except KeyboardInterrupt:
            tell("Interrupted.")
            raise typer.Exit(INTERRUPTED) from None

    run.__signature__ = inspect.Signature(spread)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in spread}
    app.command()(run)

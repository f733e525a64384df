"""What every command does: spread its option groups out, and turn failures into exit codes."""

import dataclasses
import functools
import inspect
import sys
import traceback
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from sqlrough.errors import SqlroughError, without_passwords
from sqlrough.results.blocks import safe

GATE_FAILED, BAD_INPUT, OUR_FAULT, INTERRUPTED, CLOSED_PIPE = 1, 2, 70, 130, 141


class _Commands(TyperGroup):
    """The parser quotes the arguments that it cannot place, and one may hold a password."""

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except Exception as error:
            if isinstance(message := getattr(error, "message", None), str):
                misplaced = ctx.invoked_subcommand == "evaluate" and "extra argument" in message
                hint = ". Give the rows to score on by --test FILE." * misplaced
                vars(error)["message"] = without_passwords(message, whole=True) + hint
            raise


app = typer.Typer(cls=_Commands, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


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
    with suppress(OSError):  # a log that cannot be written changes no result
        print(safe(without_passwords(message)), file=sys.stderr)


def refuse(reason: str, **options: object) -> None:
    """Stop at the first of these options that was given."""
    for name in (name for name, value in options.items() if value is not None and value is not False):
        raise SqlroughError(f"--{name.replace('_', '-')} {reason}. Leave it out.")


def command(function: Callable[..., None], without: Collection[str] = ()) -> None:
    """Register a command. An argument whose type is a dataclass stands for that class's options, `without` some."""
    own = inspect.signature(function).parameters
    groups: dict[str, Any] = {
        name: each.annotation for name, each in own.items() if dataclasses.is_dataclass(each.annotation)
    }
    spread = [
        option.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for name, each in own.items()
        for option in (inspect.signature(groups[name]).parameters.values() if name in groups else [each])
        if option.name not in without
    ]

    @functools.wraps(function)
    def run(**options: Any) -> None:
        try:
            for name, group in groups.items():
                options[name] = group(**{key: options.pop(key) for key in group.__annotations__ if key not in without})
            function(**options)
        except (typer.Exit, BrokenPipeError):
            raise
        except (SqlroughError, OSError) as error:
            tell(f"Error: {error}")
            raise typer.Exit(BAD_INPUT) from None
        except KeyboardInterrupt:
            tell("Interrupted.")
            raise typer.Exit(INTERRUPTED) from None
        except Exception:
            for line in traceback.format_exc().splitlines():
                tell(line)
            tell("This is a fault in sqlrough, not in your data or options. Please report it with the lines above.")
            raise typer.Exit(OUR_FAULT) from None

    run.__signature__ = inspect.Signature(spread)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in spread}
    app.command()(run)


def command_without(*options: str) -> Callable[[Callable[..., None]], None]:
    return functools.partial(command, without=options)

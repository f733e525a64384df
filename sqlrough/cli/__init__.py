"""The command line: argument parsing and printing only."""

import io
import os
import signal
import sys
from pathlib import Path

from sqlrough.cli import commands, decision_commands, model_commands, reduct_commands
from sqlrough.cli.app import BAD_INPUT, CLOSED_PIPE
from sqlrough.cli.app import app as application


def main() -> None:
    # Leave as for Ctrl-C, so that drafts and temporary folders are removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        setattr(sys, name, stream := getattr(sys, name) or Path(os.devnull).open(mode))  # noqa: SIM115 (if closed)
        if mode == "w" and isinstance(stream, io.TextIOWrapper):
            # A file or a pipe gets the same bytes on every system, whatever its code page.
            redirected = {} if stream.isatty() else {"encoding": "utf-8", "newline": "\n"}
            stream.reconfigure(errors="backslashreplace", **redirected)  # type: ignore[arg-type]
    try:
        application(prog_name="sqlrough")
    except (SystemExit, OSError) as ending:
        # When they cannot print, the libraries would exit with 1, which is for gates.
        cause = ending if isinstance(ending, OSError) else ending.__context__
        if isinstance(cause, OSError):
            raise SystemExit(CLOSED_PIPE if isinstance(cause, BrokenPipeError) else BAD_INPUT) from None
        raise
    finally:
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except OSError:  # or Python would try again as it ends, and change the exit code
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())

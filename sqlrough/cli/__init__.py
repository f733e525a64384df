"""The command line: argument parsing and printing only."""

import io
import os
import signal
import sys

from sqlrough.cli import commands, decision_commands, reduct_commands
from sqlrough.cli.app import CLOSED_PIPE
from sqlrough.cli.app import app as application


def main() -> None:
    # Leave as for Ctrl-C, so that drafts and temporary folders are removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe gets the same bytes on every system, whatever its code page.
            redirected = {} if stream.isatty() else {"encoding": "utf-8", "newline": "\n"}
            stream.reconfigure(errors="backslashreplace", **redirected)  # type: ignore[arg-type]
    try:
        application(prog_name="sqlrough")
    except (SystemExit, BrokenPipeError) as ending:
        # The libraries that parse and print would exit with 1, which is for gates.
        if isinstance(ending, BrokenPipeError) or isinstance(ending.__context__, BrokenPipeError):
            raise SystemExit(CLOSED_PIPE) from None
        raise
    finally:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            try:
                stream.flush()
            except OSError:  # or Python would try again as it ends, and change the exit code
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())

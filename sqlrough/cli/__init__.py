"""The command line: argument parsing and printing only."""

import io
import signal
import sys


def main() -> None:
    from sqlrough.cli.commands import app

    # Leave as for Ctrl-C, so that drafts and temporary folders are removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    app(prog_name="sqlrough")

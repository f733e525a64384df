"""The command line: argument parsing and printing only."""

import io
import signal
import sys

from sqlrough.cli import commands, decision_commands, reduct_commands  # noqa: F401 (they register themselves)
from sqlrough.cli.app import app as application


def main() -> None:
    # Leave as for Ctrl-C, so that drafts and temporary folders are removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    application(prog_name="sqlrough")

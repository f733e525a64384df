"""Measuring with the first release, whose searches two baselines borrow. It is taken from this clone's history."""

import io
import os
import pickle
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import Timing

RELEASE = "a3ed11d"
_THERE = """
import pickle, sys
from run import *
timing = measure(*pickle.load(sys.stdin.buffer))
pickle.dump((timing.seconds, timing.result), sys.stdout.buffer)
"""


def measure_release(*arguments: object) -> Timing:
    """As `timing.measure`. Functions go by name, so they are the release's own."""
    archive = subprocess.run(
        ["git", "archive", RELEASE], cwd=Path(__file__).parents[1], check=True, capture_output=True
    )
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
        (Path(folder) / "sql").rename(Path(folder) / "sqlrough" / "sql")
        paths = {"PYTHONPATH": os.pathsep.join([folder, f"{folder}/benchmarks"])}
        done = subprocess.run(
            [sys.executable, "-c", _THERE],
            input=pickle.dumps(arguments),
            stdout=subprocess.PIPE,
            env=os.environ | paths,
            cwd=folder,
            check=True,
        )
    return Timing(*pickle.loads(done.stdout))

"""Run each page's commands, and put what they print into the text block that follows them.

python docs/refresh_outputs.py [PAGE ...]

A block whose last line is … keeps its length.
"""

import re
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
EXAMPLE = re.compile(r"```sh\n((?:(?!```).)*?)\n```(?:\n\n```text\n(.*?)```)?", re.DOTALL)


def refreshed(folder: str, example: re.Match[str]) -> str:
    commands = re.findall(r"(?:^|bin/)(sqlrough .*)", example[1], re.MULTILINE)
    run = partial(subprocess.run, shell=True, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    printed = [run(command).stdout for command in commands]
    if example[2] is None or not printed:
        return example[0]
    old, new = example[2].splitlines(), printed[-1].strip("\n").splitlines()
    shown = [*new[: len(old) - 1], "…"] if old[-1:] == ["…"] else new
    return f"```sh\n{example[1]}\n```\n\n```text\n" + "\n".join(shown) + "\n```"


if __name__ == "__main__":
    for page in map(Path, sys.argv[1:]) if sys.argv[1:] else [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        with TemporaryDirectory() as folder:
            Path(folder, "data").symlink_to(ROOT / "data")
            page.write_text(EXAMPLE.sub(partial(refreshed, folder), page.read_text("utf-8")), "utf-8")

"""Writes commands.md from the command line's own help: python docs/generate_commands.py"""

from collections import defaultdict
from pathlib import Path

from typer.main import get_command

from sqlrough.cli import application

SHARED_BY = 4
"""An option that so many commands have is described once."""


def line(option) -> str:
    name = " / ".join(option.opts + option.secondary_opts) if option.param_type_name == "option" else ""
    spelling = f"{name} {option.metavar or ''}".strip().replace("|", "\\|")
    return f"| `{spelling}` | {option.help}{' Required.' * bool(name and option.required)} |"


def table(lines: list[str]) -> str:
    return "\n".join(["| option | meaning |", "| --- | --- |", *lines])


def reference() -> str:
    commands, users = get_command(application).commands, defaultdict(list)
    for name, command in commands.items():
        for option in command.params:
            users[option.rich_help_panel or "Arguments", line(option)].append(name)
    parts, panels = [], defaultdict(list)
    for (panel, text), names in users.items():
        if len(names) >= SHARED_BY:
            lacking = [name for name in commands if name not in names]
            scope = f"Not for {', '.join(lacking)}." if len(lacking) < len(names) else f"For {', '.join(names)}."
            panels[panel].append(f"{text[:-1]}{scope} |" if lacking else text)
    for name, command in commands.items():
        own = [text for (_, text), names in users.items() if name in names and len(names) < SHARED_BY]
        arguments = " ".join(each.metavar for each in command.params if each.param_type_name == "argument")
        parts += [f"## {name}", f"`sqlrough {name} {arguments}`", command.help, *[table(own)] * bool(own)]
    parts.append("## Shared options")
    for panel, lines in panels.items():
        parts += [f"### {panel}", table(lines)]
    head = ["# Commands", "This page is written by `python docs/generate_commands.py`, from the same text as `--help`."]
    return "\n\n".join(head + parts) + "\n"


if __name__ == "__main__":
    Path(__file__).with_name("commands.md").write_text(reference(), encoding="utf-8")

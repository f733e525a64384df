"""Where a source or a destination lies, and in which format."""

import re
from functools import cached_property
from pathlib import Path

from sqlrough.engines.files import PARQUET_SUFFIXES, files_of, is_parquet
from sqlrough.errors import SqlroughError, suggestion, without_passwords

_GRID, _CHOICE = ("header", "columns", "skip_lines"), ("table", "query")
FORMATS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    # Each format's suffixes, and the options that only some formats use.
    "csv": ((), ("encoding", "separator", *_GRID)),
    "parquet": (PARQUET_SUFFIXES, ()),
    "jsonl": ((".jsonl", ".ndjson", ".json"), ("encoding",)),
    "xlsx": ((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), ("sheet", *_GRID)),
    "arff": ((".arff",), ("encoding",)),
    "duckdb": ((".duckdb", ".ddb", ".db"), _CHOICE),
    "sqlite": ((".sqlite", ".sqlite3", ".db3"), _CHOICE),
    "postgresql": ((), _CHOICE),
    "delta": ((), ()),
    "iceberg": ((), ("table",)),
}
DATABASES = ("duckdb", "sqlite", "postgresql")
_BY_SCHEME = {"postgresql": "postgresql", "postgres": "postgresql", "iceberg": "iceberg"}
_SQLITE_START = b"SQLite format 3\0"


class Location:
    """A path, a pattern or a URL. It shows itself without its password, and lists its files only once."""

    def __init__(self, given: object) -> None:
        self.text = str(given)
        url = re.match(r"([a-z][a-z0-9]+)(\+\w+)?://", self.text, re.IGNORECASE)  # SQLAlchemy adds +driver
        self.scheme = url and url[1].lower()

    def __str__(self) -> str:
        return without_passwords(self.text, whole=True)

    @property
    def path(self) -> Path:
        return Path(self.text).expanduser()

    @cached_property
    def files(self) -> list[Path]:
        """On this machine."""
        return [] if self.scheme or self.store else files_of(self.text)

    @property
    def inputs(self) -> list[Path]:
        """What a result must not replace."""
        return [self.path] if self.store and not self.scheme else self.files

    @cached_property
    def store(self) -> str | None:
        """The format, if it is one that a library reads as a whole rather than file by file."""
        if self.scheme:
            return _BY_SCHEME.get(self.scheme)
        if not _exists(self.path):
            return None
        if self.path.is_file():
            with self.path.open("rb") as file:
                if file.read(len(_SQLITE_START)) == _SQLITE_START:
                    return "sqlite"
        if self.path.name.endswith(".metadata.json") or any(self.path.glob("metadata/*.metadata.json")):
            return "iceberg"
        return "delta" if (self.path / "_delta_log").is_dir() else None

    @property
    def database(self) -> str | None:
        """The kind of database that is there or, by its name, would be."""
        form = self.store or (None if self.scheme else named_format(self.path.name))
        return form if form in DATABASES else None

    def format(self, given: str | None) -> str:
        if given and given not in FORMATS:
            raise SqlroughError(f"--format cannot be {given!r}. {suggestion(given, FORMATS)}")
        if given and (self.store or given in ("postgresql", "delta", "iceberg")) and given != self.store:
            raise SqlroughError(f"This is {self.store or 'something else'}, not {given}. Leave --format out.")
        if known := given or self.store:
            return known
        first = self.files[:1]
        return next((named_format(file.name) or ("parquet" if is_parquet(file) else "csv") for file in first), "csv")


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # whoever opens it will say why
        return False


def named_format(name: str) -> str | None:
    suffix = Path(name.lower().removesuffix(".gz")).suffix
    return next((form for form, (suffixes, _) in FORMATS.items() if suffix in suffixes), None)


def refuse_unused(form: str, options: list[str]) -> None:
    for option in options:
        if (users := [name for name, (_, used) in FORMATS.items() if option in used]) and form not in users:
            raise SqlroughError(
                f"--{option.replace('_', '-')} is for {' or '.join(users)} sources, and this is read as {form}. "
                "Leave it out, or see --format."
            )

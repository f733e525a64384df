"""What a wheel must hold. An editable install would hide a package that is left out."""

import tomllib
from pathlib import Path

import sqlrough


def test_every_package_is_listed():
    settings = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())
    root = Path(sqlrough.__file__).parent
    found = {".".join(each.parent.relative_to(root.parent).parts) for each in root.rglob("__init__.py")}
    assert found and found <= set(settings["tool"]["setuptools"]["packages"])

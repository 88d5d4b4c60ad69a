"""Imports run one way: from the ways in, through `solitaire`, to `cardcore`."""

import re
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1] / "src"
IMPORT = re.compile(r"^\s*(?:from|c?import) ((?:cardcore|solitaire)[\w.]*)", re.MULTILINE)
WAYS_IN = ("solitaire._cli", "solitaire._web", "solitaire.rl", "solitaire.strategies")
STARTS = {("solitaire.__main__", "solitaire._cli"), ("solitaire._cli", "solitaire._web")}


def imports():
    """Each (importer, imported), by their first two names."""
    return {
        (
            ".".join(path.relative_to(SOURCE).with_suffix("").parts[:2]),
            ".".join(name.split(".")[:2]),
        )
        for suffix in ("py", "pyi", "pyx", "pxd")
        for path in SOURCE.rglob(f"*.{suffix}")
        for name in IMPORT.findall(path.read_text(encoding="utf-8"))
    }


def test_the_core_imports_only_itself():
    used = {imported for importer, imported in imports() if importer.startswith("cardcore")}
    assert {name.partition(".")[0] for name in used} == {"cardcore"}


def test_only_the_command_imports_a_way_in():
    assert {(a, b) for a, b in imports() if b in WAYS_IN and a != b} == STARTS

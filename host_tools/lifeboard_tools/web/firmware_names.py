"""Reads constants and plain functions out of firmware modules that a computer cannot import.

Those modules import `micropython`, and some the chip's hardware. So only the statements that define
the wanted names are run, with any others that they lean on.
"""

import ast
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import lifeboard


@cache
def read(path: str, *names: str) -> SimpleNamespace:
    """Return these top-level names of a module, given by its path within the firmware's package."""
    file = Path(lifeboard.__file__).parent / path
    needed, kept = set(names), []
    for statement in reversed(ast.parse(file.read_text("utf-8")).body):
        if _defined_by(statement) & needed:
            kept.append(statement)
            needed |= _names_in(statement)
    found: dict[str, Any] = {"const": int}
    exec(compile(ast.Module(kept[::-1], []), file, "exec"), found)
    return SimpleNamespace(**{name.lstrip("_"): found[name] for name in names})


def _defined_by(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.Assign(targets=targets):
            return set().union(*map(_names_in, targets))
        case ast.AnnAssign(target=target):
            return _names_in(target)
        case ast.FunctionDef(name=name):
            return {name}
        case ast.ImportFrom(module=module, names=aliases) if module != "micropython":
            return {alias.asname or alias.name for alias in aliases}
    return set()


def _names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}

"""Blanks out what only people and type checkers read in the firmware's source.

`strip` applies to every slot, compiled or not, so the chip and each simulated engine run the same
statements. These are blanked:

- `TYPE_CHECKING = False` and each `if TYPE_CHECKING:` block. MicroPython has no `typing`, so the
  firmware guards its type-only imports in this way. Left in, the names would cost heap in every
  module, and time at every import.
- Docstrings, and comments that have a line to themselves. MicroPython keeps neither, but a slot of
  source would carry them, and a Pico W has little flash to spare.

No line moves, so a traceback's line numbers are those of the file in this repository.
"""

import ast
from collections.abc import Iterator
from functools import cache

_FLAG = "TYPE_CHECKING"
_INDENT = 4
_HAS_DOCSTRING = (ast.Module, ast.ClassDef, ast.FunctionDef)


@cache
def strip(source: bytes) -> bytes:
    """Return a module's source with those parts blanked, and all else as it was."""
    module = ast.parse(source)
    lines = source.splitlines()
    nodes = list(ast.walk(module))

    in_strings = _lines_in_strings(nodes)
    for number, line in enumerate(lines):
        if line.lstrip().startswith(b"#") and number not in in_strings:
            lines[number] = b""

    for statement, is_whole_body in _unwanted(module, nodes):
        numbers = _line_numbers(statement)
        before = lines[numbers[0]][: statement.col_offset]
        for number in numbers:
            lines[number] = b""
        if is_whole_body:
            lines[numbers[0]] = before + b"pass"
    return b"".join(line + b"\n" for line in lines)


@cache
def with_narrow_indents(source: bytes) -> bytes:
    """Return stripped source with a space for each level of indentation, which saves a fifth."""
    in_strings = _lines_in_strings(list(ast.walk(ast.parse(source))))
    lines = source.splitlines(keepends=True)
    for number, line in enumerate(lines):
        if number not in in_strings:
            text = line.lstrip(b" ")
            lines[number] = b" " * ((len(line) - len(text)) // _INDENT) + text
    return b"".join(lines)


def without_const_import(source: bytes) -> bytes:
    """Return source for mpy-cross, which knows `const` unaided. The name would cost heap."""
    return source.replace(b"from micropython import const\n", b"\n")


def _lines_in_strings(nodes: list[ast.AST]) -> set[int]:
    """The lines that begin within a string."""
    return {
        number
        for node in nodes
        if isinstance(node, ast.Constant | ast.JoinedStr)
        for number in _line_numbers(node)[1:]
    }


def _line_numbers(node: ast.stmt | ast.expr) -> range:
    """The lines that a node spans, counted from 0."""
    return range(node.lineno - 1, node.end_lineno or node.lineno)


def _unwanted(module: ast.Module, nodes: list[ast.AST]) -> Iterator[tuple[ast.stmt, bool]]:
    """Yield each statement to blank, and whether it is all that a class or function holds."""
    for statement in nodes:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)]) if name == _FLAG:
                yield statement, False
            case ast.If(test=ast.Name(id=name)) if name == _FLAG:
                if statement.orelse:
                    raise SyntaxError(f"line {statement.lineno}: `if {_FLAG}` must have no `else`")
                yield statement, False
    for node in nodes:
        if isinstance(node, _HAS_DOCSTRING) and ast.get_docstring(node, clean=False) is not None:
            yield node.body[0], len(node.body) == 1 and node is not module

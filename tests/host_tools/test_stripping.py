"""The one rewriting that the firmware's source gets."""

import ast

import pytest

from lifeboard_tools import slot
from lifeboard_tools.resources import FIRMWARE_PACKAGE
from lifeboard_tools.stripping import strip, without_const_import

# Each line as it is written, and as it is afterwards if that differs.
SAMPLE = [
    ('"""A module’s docstring.', ""),
    ('"""', ""),
    ("TYPE_CHECKING = False", ""),
    ("if TYPE_CHECKING:", ""),
    ("    from typing import (", ""),
    ("        Any,", ""),
    ("    )", ""),
    ("# A comment.", ""),
    ("_SIZE = 12",),
    ('TEXT = """',),
    ("# Not a comment.",),
    ("if TYPE_CHECKING:",),
    ('"""',),
    ("class Empty:",),
    ('    """All that it holds."""', "    pass"),
    ('def café(): """On the same line."""', "def café(): pass"),
    ("def double(n):",),
    ('    """Twice as much."""', ""),
    ("    # Another comment.", ""),
    ("    return 2 * n",),
]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_only_the_unused_parts_go_and_no_line_moves(ending):
    source = "".join(line[0] + ending for line in SAMPLE)
    assert strip(source.encode()).decode().splitlines() == [line[-1] for line in SAMPLE]


def test_the_firmware_uses_const_only_where_the_compiler_needs_no_import():
    for name, source in slot.build_modules().items():
        module = ast.parse(without_const_import(source))
        uses = [node for node in ast.walk(module) if getattr(node, "id", "") == "const"]
        known = [
            getattr(line.value, "func", None) for line in module.body if type(line) is ast.Assign
        ]
        assert all(use in known for use in uses), name
        assert "'const'" not in ast.dump(module).replace("id='const'", ""), name


def test_an_else_that_would_be_lost_is_refused():
    with pytest.raises(SyntaxError, match="line 1: .* no `else`"):
        strip(b"if TYPE_CHECKING:\n    A = 1\nelse:\n    A = 2\n")


def test_a_slot_of_source_keeps_every_return_on_its_line_and_never_names_the_flag():
    def returns(source):
        found = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Return))
        return [(node.lineno, ast.dump(node)) for node in found]

    for name, source in slot.build_modules().items():
        assert b"TYPE_CHECKING" not in source, name
        assert returns(source) == returns((FIRMWARE_PACKAGE.parent / name).read_bytes()), name

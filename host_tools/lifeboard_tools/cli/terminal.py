"""The person at the keyboard, for `setup`, `calibrate` and `doctor`. All of it goes to stderr."""

import shutil
import sys
import textwrap
import time

import click
import questionary
from prompt_toolkit.output import create_output

from lifeboard_tools.bringup.person import Prompt
from lifeboard_tools.device.progress import on_terminal
from lifeboard_tools.errors import LifeboardError

_MARGIN = 4  # for questionary's question mark
_NARROWEST = 20


def _folded(words: str) -> str:
    """Return text in lines that fit the terminal, which would otherwise split words."""
    width = max(shutil.get_terminal_size().columns - _MARGIN, _NARROWEST)
    lines = words.splitlines()
    return "\n".join(textwrap.fill(line, width, subsequent_indent="  ") for line in lines)


def _typed(words: str, default: str | None) -> str:
    """Return a line from standard input, which need not be a terminal."""
    click.echo(f"{words} [{default}] " if default else f"{words} ", nl=False, err=True)
    line = sys.stdin.readline()
    if not sys.stdin.isatty():  # a terminal would have shown the answer itself
        click.echo(line.strip(), err=True)
        if not line:
            raise LifeboardError(
                "The input ended before that question was answered. Run this command in a "
                "terminal, or give it a line for each question."
            )
    elif not line:  # Ctrl-D
        raise click.Abort
    return line.strip() or default or ""


class Terminal:
    """Asks with menus on a terminal. Elsewhere, it takes each answer as a line of text."""

    def ask(
        self, prompt: Prompt, words: str, choices: tuple[str, ...] = (), default: str | None = None
    ) -> str:
        if not choices:
            first = words.startswith("Then")
            _typed(
                f"Press Enter. {words}" if first else f"{words.rstrip('.')}. Then press Enter.", ""
            )
            return ""
        if on_terminal():
            output = create_output(sys.stderr)
            menu = questionary.select(_folded(words), choices, default, output=output)
            return str(menu.unsafe_ask())
        numbered = {str(number): choice for number, choice in enumerate(choices, 1)}
        listing = "".join(f"  {number}. {choice}\n" for number, choice in numbered.items())
        while True:
            typed = _typed(f"{words}\n{listing}Your choice:", default).lower()
            matches = [choice for choice in choices if choice.lower().startswith(typed)]
            if typed in numbered or len(matches) == 1:
                return numbered.get(typed) or matches[0]
            click.echo("Type a number, or enough of a choice to tell it from the rest.", err=True)

    def enter(self, prompt: Prompt, words: str, default: str) -> str:
        if not on_terminal():
            return _typed(words, default)
        output = create_output(sys.stderr)
        line = questionary.text(f"{_folded(words)}\n  [{default}]", output=output).unsafe_ask()
        return str(line).strip() or default

    def tell(self, prompt: Prompt | None, words: str) -> None:
        click.echo(_folded(words), err=True)

    def wait(self, seconds: float) -> None:
        time.sleep(seconds)

"""Runs each page's fenced blocks, in order, in an empty folder.

| fence          | the block is                                                       |
| sh             | typed, a line at a time                                            |
| console, ini   | for addresses of the reader's own, so `run` only parses each line   |
| text output    | all that the last command printed                                  |
| text link      | a conversation over USB                                            |
| python         | run, and must assert something                                     |
| crontab        | typed with no path, and held to its hours in test_crontab.py        |
| py, json       | saved where the paragraph above says, for a later command to use   |
| toml           | validated as a description, or as part of one                      |
| text usage     | held to the command's own flags, in test_references.py             |
"""

from pathlib import Path

import pytest

from manual.pages import PAGES, blocks, read, spans

PIPX = 'pipx install ".[esp32]"   # or: uv tool install ".[esp32]". For a Pico, "." is enough.'

# By page and first line. Anything else that cannot be run fails.
NOT_RUN = {
    ("README.md", PIPX): "`make check-install` installs, and bringup/ has the tests of `setup`.",
    ("CONTRIBUTING.md", "py -m venv .venv"): "It needs Windows.",
    ("docs/getting-started.md", "py -m venv .venv"): "It needs Windows.",
    ("docs/getting-started.md", "python3 -m venv .venv"): "`make check-install` installs.",
    ("docs/architecture.md", "       a PC                                           the board"): (
        "It is a diagram."
    ),
    ("docs/patterns.md", "Golly     honeycomb"): "It is a diagram.",
    (
        "docs/rules.md",
        "x x .     x . x     . x .     . . .     x . .     . . x",
    ): "It is a diagram.",
    ("docs/rules.md", "square grid      honeycomb"): "It is a diagram.",
}


def first_line(block):
    return block.text.splitlines()[0]


def follow(reader, block, page):
    if block.file:
        Path(block.file).parent.mkdir(exist_ok=True)
        Path(block.file).write_text(block.text, "utf-8")
    match block.kind:
        case "sh":
            for line in block.text.splitlines():
                reader.type(line)
                if line.startswith("lifeboard game") and " # " in line:
                    assert reader.printed.splitlines()[0] == line.partition(" # ")[2]
        case "console" | "ini":
            reader.check_run_commands(block.text)
        case "crontab":
            for line in block.text.splitlines()[1:]:
                reader.type(line.split(maxsplit=5)[5].rpartition("/")[2])
        case "text output":
            assert reader.printed == block.text
        case "text link":
            reader.converse(block.text)
        case "python":
            reader.run_python(block.text)
        case "py" | "json":
            commands = "".join(other.text for other in blocks(page) if other.kind == "sh")
            assert block.file and block.file in commands, "no command uses this file"
        case "toml":
            reader.describe(block.text)
        case _:
            assert block.kind == "text usage", f"nothing runs this block:\n{block.text}"


def slow_if_it_flashes(page):
    flashes = any(block.kind == "sh" and "lifeboard flash" in block.text for block in blocks(page))
    return pytest.param(page, marks=[pytest.mark.slow] if flashes else [])


@pytest.mark.parametrize("page", [slow_if_it_flashes(page) for page in PAGES if any(blocks(page))])
def test_the_examples_work(reader, page):
    for block in blocks(page):
        if (page, first_line(block)) not in NOT_RUN:
            follow(reader, block, page)


@pytest.mark.slow
def test_the_settings_given_within_sentences_are_taken(reader):
    lines = {span for page in PAGES for span in spans(page) if span.startswith("lifeboard set ")}
    assert lines
    for line in sorted(lines):
        reader.type(line.partition(" --port")[0])  # the reader has a board of its own


def test_every_exemption_is_in_use():
    assert set(NOT_RUN) <= {(page, first_line(block)) for page in PAGES for block in blocks(page)}


@pytest.mark.parametrize("page", PAGES)
def test_no_fence_is_overlooked(page):
    assert read(page).count("```") + read(page).count("~~~") == 2 * len(list(blocks(page)))

"""Whatever the manual names must exist, and it must name all of the command line."""

import inspect
import re
from operator import attrgetter

import pytest

from lifeboard.link.usage import USAGE
from lifeboard_tools.cli import main
from manual.pages import PAGES, ROOT, blocks, check_make, prose, read, spans

FLAG = r"--[a-z][a-z0-9-]*"


def flags(command):
    options = (name for option in main.commands[command].params for name in option.opts)
    return {name for name in options if name.startswith("--")}


def synopses(page):
    """Each one's command and flags. An indented line continues the one above."""
    for block in blocks(page):
        if block.kind == "text usage":
            for line in re.sub(r"\n +", " ", block.text).splitlines():
                yield line.split()[1], set(re.findall(FLAG, line))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_one_page_gives_every_command_and_flag():
    assert dict(synopses("docs/public.md")) == {name: flags(name) for name in main.commands}


def test_every_request_has_a_row():
    table = read("docs/link.md").partition("## Requests")[2].split("\n\n")[1]
    assert set(re.findall(r"^\| `(\w+)", table, re.M)) == set(USAGE)


def test_the_simulators_calls_are_given_with_their_own_arguments(simulate):
    table = read("docs/simulator.md").partition("| Call | Does |")[2].split("\n\n")[0]
    column = "".join(re.findall(r"^\|[^|]*", table, re.M))
    calls = re.findall(r"`([\w.]+)\((.*?)\)`", column)
    sim = simulate(powered=False)
    assert len(calls) > 20
    for name, arguments in calls:
        real = inspect.signature(attrgetter(name)(sim)).parameters.values()
        spelt = [p.name if p.default is p.empty else f"{p.name}={p.default}" for p in real]
        assert arguments == ", ".join(spelt)


def test_the_readme_lists_every_page():
    assert [page for page in PAGES[1:] if f"]({page})" not in read("README.md")] == []


@pytest.mark.parametrize("page", PAGES)
def test_commands_flags_targets_and_files_exist(page):
    for command, given in synopses(page):
        assert given <= flags(command)
    for span in spans(page):
        first, *rest = span.removeprefix("lifeboard ").split()
        if (span.startswith("lifeboard ") and first[0] != "-") or first in main.commands:
            assert set(re.findall(FLAG, span)) <= flags(first), span
        elif span.startswith("lifeboard "):
            assert first in ("-h", "--help", "--version"), span
        elif re.fullmatch(FLAG, first):
            assert any(first in flags(command) for command in main.commands), span
        elif first == "make":
            check_make(rest)
        for path in re.findall(r"(?<!\S)(?:tests|firmware|host_tools|hardware|\.ci)/\S*", span):
            assert (ROOT / path).exists(), span


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for link in re.findall(r"(?:\]\(|src=\")(?!https:)([^)\"]+)", prose(page)):
        file, _, anchor = link.partition("#")
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link

"""The `status` command, and its readable form."""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import click

from lifeboard_tools import playlists
from lifeboard_tools.bringup.rig import place_of
from lifeboard_tools.cli.port import open_panel, port_option
from lifeboard_tools.device.client import Client
from lifeboard_tools.device.printable import printable
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.outcome_words import object_in_words, outcome_in_words, repeats_with_no_names

_LABEL_WIDTH = 12
# A line is left out when the panel's state gives it nothing to say.
_LINES = (
    ("Board", "name", "{name}: {width}x{height}{packing}, {chip}"),
    ("Firmware", "version", "{version}, in {slot}"),
    ("State", "state", "{state}"),
    ("After hours", "after_hours", "yes, until `lifeboard wake`. A touch wakes it only briefly."),
    ("Mode", "mode", "{mode}"),
    ("Playing", "playing", "{playing}"),
    ("Generation", "generation", "{generation}"),
    ("Population", "population", "{population}"),
    ("Rule", "rule", "{rule}"),
    ("Edges", "edges", "{edges}"),
    ("Outcome", "outcome", "{outcome}"),
    ("Lifespan", "lifespan", "{lifespan} generations"),
    ("Objects", "objects", "{objects}"),
    ("Tiles", "pool", "{tiles} of {pool}, {exactness}"),
    ("Window", "window", "at {window[0]}, {window[1]}"),
    ("In force", "in_force", "speed {in_force[speed]:g}, brightness {in_force[brightness]}%"),
    ("Uptime", "uptime_s", "{uptime_s}"),
    ("Restarts", "restarts", "{restarts:,} since power-up"),
    ("Touches", "touches", "{touches:,} since it started"),
    ("Untouched", "untouched_s", "{untouched_s}"),
    ("Stuck", "stuck", "{stuck}"),
    ("Chattering", "chattering", "{chattering}"),
    ("Frame rate", "fps", "{fps} a second"),
    ("Current", "current_ma", "about {current_ma} mA, of a budget of {budget_ma} mA"),
    (
        "Dimmed",
        "limit_percent",
        "to {limit_percent}% by the current limit, so a higher brightness adds nothing.\n"
        "For less light, lower the setting dimmer. More takes a larger budget and supply.",
    ),
    ("Free heap", "heap_free", "{heap_free:,} bytes"),
)
# Any key that is neither here nor above is a mode's own, and gets a plain line.
_WORKED_IN = {"width", "height", "shape", "chip", "slot", "paused", "show", "period", "tiles"}
_WORKED_IN |= {"tiles_lost", "budget_ma", "last_fault", "notices", "asleep"}
_REMARKS = {"asleep": ", asleep", "paused": ", paused", "show": ", in the idle show"}
_UNITS_S = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}
# What each state of the census says of the objects, when there is no list.
_NO_OBJECTS = {
    "working": "still being worked out. Ask again in a moment.",
    "changing": "none can be named until the pattern settles",
    "too large": "the pattern is too large for the panel to name them",
    "unsupported": "they cannot be named under this rule",
    "off": "not looked for. To have them named, run `lifeboard set naming=quiet`.",
    "no room": "the board has too little memory to name them. Try `lifeboard census` instead.",
}
_ON_AN_ESP32 = "an ESP32 names them only after `lifeboard set naming=spell`, and if it has room"
_CENSUS_WAIT_S = 3
_CENSUS_POLL_S = 0.1


def _duration(seconds: object) -> object:
    """A time in its two largest units. An own mode may give something else, which is kept."""
    if type(seconds) is not int or seconds < 0:
        return seconds
    parts: list[str] = []
    for unit, length_s in _UNITS_S.items():
        number, seconds = divmod(seconds, length_s)
        if number or parts:
            parts.append(f"{number} {unit}{'' if number == 1 else 's'}" if number else "")
    return " ".join(parts[:2]).strip() or "0 seconds"


def _switches(listed: object) -> object:
    """A list of controls and switches, a line for each."""
    return "\n".join(map(_switch, listed)) if isinstance(listed, list) else listed


def _switch(entry: object) -> str:
    match entry:
        case [int(x), int(y)]:
            return f"the switch at {place_of((x, y))}"
    return str(entry)


def _playing(index: object, panel: Client) -> object:
    """The playlist's item that has this index, in words."""
    if type(index) is int:
        with suppress(LifeboardError):  # the rest of the report is still worth having
            if 0 <= index < len(items := panel.playlist()):
                item = items[index]
                titles = {one.name: one.title for one in panel.saved() if item.kind == "saved"}
                what = playlists.describe(item, titles.get(item.name))
                return f"item {index + 1} of {len(items)}, {what}"
    return index


def _objects(values: dict[str, Any]) -> object:
    """The objects in words, a line for each kind, or else why there are none to list."""
    listed, census = values.get("objects"), str(values.get("census"))
    if census == "known":
        with suppress(LookupError, TypeError):  # an own mode may mean something else by it
            return "\n".join(map(object_in_words, values["objects"])) or "none"
    if repeats_with_no_names(values):
        return "none has a name, as the pattern repeats only very slowly, or because of the edges"
    if census in ("off", "no room") and str(values.get("chip")).startswith("esp32"):
        return _ON_AN_ESP32
    return _NO_OBJECTS.get(census, listed)


def _status_after_census(panel: Client) -> dict[str, Any]:
    """The panel's status, asked for again for a little while if its census is under way."""
    deadline = time.monotonic() + _CENSUS_WAIT_S
    while (values := panel.status()).get("census") == "working" and time.monotonic() < deadline:
        time.sleep(_CENSUS_POLL_S)
    return values


def _readable(values: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Yield a label and its text for each line of the report."""
    shown = dict(values)
    for key in ("uptime_s", "untouched_s"):
        shown[key] = _duration(values.get(key))
    for key in ("stuck", "chattering"):
        shown[key] = _switches(values.get(key))
    for key, remark in _REMARKS.items():
        if values.get(key):
            shown["state"] += remark
    shown["outcome"] = outcome_in_words(values)
    is_reworded = shown["outcome"] not in ("", str(values.get("outcome")))
    worked_in = _WORKED_IN if is_reworded else _WORKED_IN - {"period"}
    if is_reworded:
        shown["lifespan"] = values.get("lifespan") or None  # the outcome says what 0 means
    shown["objects"] = _objects(values)
    if values.get("census") in ("known", *_NO_OBJECTS):
        worked_in = worked_in | {"census"}
    shown["packing"] = " honeycomb" if values.get("shape") == "honeycomb" else ""
    shown["heap_free"] = values.get("heap_free") or None  # the cpython engine has no heap to count
    shown["after_hours"] = values.get("after_hours") or None
    if values.get("limit_percent") == 100:
        shown["limit_percent"] = None
    lost = values.get("tiles_lost")
    shown["exactness"] = f"{lost} dropped, so no longer exact" if lost else "exact"
    for label, key, template in _LINES:
        if shown.get(key) not in (None, ""):
            try:
                yield label, template.format_map(shown)
            except (LookupError, TypeError, ValueError):  # an own mode means something else by it
                yield key.capitalize(), str(shown[key])
    for key in sorted(values.keys() - worked_in - {key for _, key, _ in _LINES}):
        if (value := values[key]) not in (None, "", []):
            text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
            yield key.replace("_", " ").capitalize(), text
    yield "Last fault", values["last_fault"] or "none"
    for notice in values["notices"]:
        yield "Notice", notice


@click.command()
@click.option(
    "--format", "style", type=click.Choice(["text", "json"]), default="text", show_default=True
)
@port_option
def status(style: str, port: str | None) -> None:
    """Show what the panel is doing, and its last fault."""
    with open_panel(port) as panel:
        values = _status_after_census(panel)
        if style == "text":
            values["playing"] = _playing(values.get("playing"), panel)
    if style == "json":
        click.echo(json.dumps(values, sort_keys=True))
        return
    for label, text in _readable(values):
        margin = "\n" + " " * _LABEL_WIDTH
        lines = map(printable, text.expandtabs().splitlines())
        click.echo(f"{printable(label)} ".ljust(_LABEL_WIDTH) + margin.join(lines))

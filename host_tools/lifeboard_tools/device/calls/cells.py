"""The cells on a panel: sending a pattern there, and getting one back."""

from dataclasses import dataclass, replace
from typing import Any

from lifeboard_tools import census, patterns
from lifeboard_tools.device.calls.basics import BasicCalls, OldFirmwareError
from lifeboard_tools.device.link import Reply
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns import CellPattern, rules, wire
from lifeboard_tools.patterns.panel import PanelGrid
from lifeboard_tools.patterns.topology import Topology
from lifeboard_tools.patterns.wire import Packed

_HIGHEST_DIGIT = 9  # the state that `get` gives for all higher ones
_USE_RLE = "`--format rle` gives it all."


@dataclass(frozen=True)
class Export:
    """A panel's cells as the text of a pattern file, and a sentence on each thing it leaves out."""

    text: str
    warnings: list[str]


@dataclass(frozen=True)
class Sent:
    """A pattern as it was sent, which is how to `save` it, and how it may differ from its file."""

    packed: Packed
    warnings: list[str]


class CellCalls(BasicCalls):
    """Sends patterns to Life, and reads its cells."""

    def send(self, pattern: CellPattern) -> Sent:
        """Start Life from a pattern."""
        panel = self._life_grid()
        packed = wire.pack(panel.frame(pattern))
        self.send_packed(packed)
        return Sent(packed, panel.warnings(pattern))

    def send_packed(self, packed: Packed) -> None:
        for request in packed.requests("send"):
            self._request(request)

    def packed_seed(self) -> Packed:
        """Generation 0 of the present run, in its place on the grid. It must have a cell."""
        seed = self._world(self.read("seed"))
        if not seed.cells:
            raise LifeboardError("The seed is empty, so nothing was saved. Draw some cells first.")
        return wire.pack(self._life_grid().frame(seed))

    def export(self, style: str, seed: bool = False) -> Export:
        """The cells in a format: as "rle" or "apgcode" all of them, otherwise those in view.

        With `seed`, they are those of generation 0 of the present run.
        """
        if style == "apgcode":
            return Export(self._apgcode(self.read("seed" if seed else "cells")), [])
        if style != "rle":
            window = _as_window(self.read("seed")) if seed else self.read("get")
            return self._export_window(window, style, _USE_RLE)
        try:
            reply = self.read("seed" if seed else "cells")
        except OldFirmwareError:
            if seed:
                raise
            remedy = "To get it all, run `lifeboard flash` first."
            return self._export_window(self.read("get"), style, remedy)
        return Export(patterns.write(self._world(reply), style), [])

    def _apgcode(self, reply: Reply) -> str:
        """The apgcode of the cells in a reply to `cells` or `seed`, which may lie over an edge."""
        panel = self._running_grid()
        world = panel.world(wire.read_stretches(reply.lines), reply.values["rule"])
        grid = Topology(panel.edges, panel.width, panel.height)
        return census.apgcode_of(world, None if panel.edges == "infinite" else grid)

    def _export_window(self, reply: Reply, style: str, remedy: str) -> Export:
        """The cells in a reply to `get`. `remedy` says how to get what that leaves out."""
        panel = self._running_grid()
        window = panel.picture(reply.lines, reply.values["rule"], style)
        text = patterns.write(window, style, generation=reply.values["generation"])
        shortfalls = _shortfalls(window, panel.edges, reply.values.get("population"))
        return Export(text, [f"{shortfall} {remedy}" for shortfall in shortfalls])

    def _world(self, reply: Reply) -> CellPattern:
        """The pattern in a reply to `cells` or `seed`."""
        world = self._running_grid().world(wire.read_stretches(reply.lines), reply.values["rule"])
        return world if wire.spells_states(reply.lines) else replace(world, states={})

    def _running_grid(self) -> PanelGrid:
        """The grid of the mode that is running, which may have edges of its own."""
        status = self.running_status()
        return _panel(status, status.get("edges", ""))

    def _life_grid(self) -> PanelGrid:
        """The grid that Life has or would have, whose edges are the setting's."""
        return _panel(self.running_status(), self.settings()["edges"])


def _as_window(reply: Reply) -> Reply:
    """Turn a reply to `seed` into what `get` would say of the same cells."""
    states, about = wire.read_stretches(reply.lines), reply.values
    has_families = rules.has_families(about["rule"])
    is_colourless = has_families and states and not wire.spells_states(reply.lines)
    marks = "0123456789" if rules.has_many_states(about["rule"]) and not is_colourless else ".o"
    rows = [
        "".join(marks[min(states.get((x, y), 0), _HIGHEST_DIGIT)] for x in range(about["width"]))
        for y in range(about["height"])
    ]
    alive = len(states) if has_families else list(states.values()).count(1)
    return Reply(rows, about | {"population": alive})


def _panel(status: dict[str, Any], edges: str) -> PanelGrid:
    return PanelGrid(status["width"], status["height"], edges, status.get("shape") == "honeycomb")


def _shortfalls(window: CellPattern, edges: str, population: int | None) -> list[str]:
    """What the reply to `get` lacks of the pattern. Old firmware gives no `population`."""
    if rules.has_families(window.rule):
        window = replace(window, rule=None, states={})  # every colour is simply alive
    states = rules.split(window.rule)[0].states if window.rule else 2
    alive = len(window.cells) - len(window.states)
    found = []
    if population is not None and alive < population:
        found.append(
            f"This is only the part of the pattern that the panel shows: {alive} of "
            f"{population} live cells."
        )
    elif edges == "infinite" and (population is None or states > 2):  # dying cells go uncounted
        found.append("This is what the panel shows, which may be only a part of the pattern.")
    if states - 1 > _HIGHEST_DIGIT and _HIGHEST_DIGIT in window.states.values():
        found.append("The panel reports state 9 and all higher ones as 9.")
    return found

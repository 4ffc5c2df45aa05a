"""A simulated board: its LEDs are watched, and its switches and knobs are moved."""

from collections.abc import Callable
from functools import partial
from typing import Any

from lifeboard_tools.boards import Description
from lifeboard_tools.device.link import Reply
from lifeboard_tools.sim.arguments import switch_at
from lifeboard_tools.sim.screen import screen_levels, white_of
from lifeboard_tools.sim.server import Server
from lifeboard_tools.sim.simulator import Simulator
from lifeboard_tools.web.shared_usb import SharedUsb
from lifeboard_tools.web.source import BoardView, Source

_SHORTEST_PRESS_MS = 60  # the shortest press of a real finger; a click can take no time at all
_MOST_BOUNCE_MS = 100


class SimulatedSource(Source):
    """Shows a simulated board's LEDs, and moves its switches and knobs as a hand would."""

    def __init__(self, description: Description, sim: Simulator, server: Server) -> None:
        super().__init__(description, "simulated")
        self._sim, self._server, self._panel = sim, server, sim.internals.panel
        self._usb = SharedUsb(sim.internals.usb, server.cable, server.paused)
        self._powered = True
        self._faults: dict[tuple[int, int], set[str]] = {}
        self._moves: list[tuple[float, Callable[[], None]]] = []
        self._free_ms: dict[object, float] = {}  # when each switch may next move
        self._places = {crossing: place for place, crossing in sim.internals.panel.switches.items()}
        self._white = 0
        with server.paused():
            server.watchers.append(lambda _: self._make_due_moves())

    def close(self) -> None:
        self._usb.refusal = "Lifeboard is stopping."

    def _exchange(self, line: str) -> Reply:
        return self._usb.request(line)

    def printed(self) -> list[str]:
        with self._server.paused():
            return list(self._server.printed)

    def view(self) -> BoardView:
        panel = self._panel
        with self._server.paused():
            frame, closed = self._sim.leds, panel.closed
            parts = {
                "closed": sorted(self._places[c] for c in closed if c in self._places),
                "held": [name for name, c in panel.controls.items() if c in closed],
                "knobs": dict(panel.knobs),
                "faults": [[*place, sorted(kinds)] for place, kinds in self._faults.items()],
                "bounce_ms": panel.matrix.bounce_ns / 1e6,
                "powered": self._powered,
                "ratio": round(self._server.ratio, 2),
                "warnings": list(self._server.warnings),
            }
        self._white = white_of([frame], self._white)
        levels = screen_levels(self._white)
        return BoardView(
            bytes([levels[n] for row in frame.pixels for led in row for n in led]), 0, parts
        )

    def act(self, action: list[Any]) -> None:
        with self._server.paused():
            if self._act_by_hand(action):
                return
        super().act(action)

    def _act_by_hand(self, action: list[Any]) -> bool:
        """Do an action on the simulated parts. Return False if it must go through the link."""
        sim, panel = self._sim, self._panel
        match action:
            case ["lever" | "switch", int(x), int(y), bool(closed)] if (x, y) in panel.switches:
                self._queue((x, y), partial(sim.flip, x, y, closed))
            case ["control", str(name), bool(held)] if name in panel.controls:
                self._queue(name, partial(sim.hold, name, held))
            case ["knob", str(name), int(position) | float(position)]:
                sim.turn(name, position)
            case ["fault", "diode" | "closed" | "open" as kind, int(x), int(y)]:
                self._add_fault(kind, x, y)
            case ["fault", "repair", int(x), int(y)]:
                self._repair(x, y)
            case ["repair"]:
                for x, y in list(self._faults):
                    self._repair(x, y)
            case ["bounce", int(ms) | float(ms)] if ms <= _MOST_BOUNCE_MS:
                sim.faults.bounce(ms)
            case ["power", bool(on)]:
                self._switch_power(on)
            case _:
                return False
        return True

    def _queue(self, switch: object, move: Callable[[], None]) -> None:
        """Plan a move of a switch, no sooner than a real finger could follow its last one."""
        due_ms = max(self._sim.time_ms, self._free_ms.get(switch, 0))
        self._free_ms[switch] = due_ms + _SHORTEST_PRESS_MS
        self._moves.append((due_ms, move))

    def _make_due_moves(self) -> None:
        moves, self._moves = self._moves, []
        for due_ms, move in moves:
            if due_ms <= self._sim.time_ms:
                move()
            else:
                self._moves.append((due_ms, move))

    def _add_fault(self, kind: str, x: int, y: int) -> None:
        """Remove a switch's diode, or stick it closed or open."""
        switch_at(self._panel, x, y)  # for its refusal
        kinds = self._faults.setdefault((x, y), set())
        if kind == "diode":
            self._sim.faults.remove_diode(x, y)
        else:
            self._sim.faults.stick(x, y, kind == "closed")
            kinds -= {"closed", "open"}
        kinds.add(kind)

    def _repair(self, x: int, y: int) -> None:
        if self._faults.pop((x, y), None):
            self._panel.matrix.repair(self._panel.switches[x, y])

    def _switch_power(self, on: bool) -> None:
        if on != self._powered:
            self._powered = on
            self._usb.refusal = "" if on else "The power is off. Restore it under Faults."
            (self._sim.power_on if on else self._sim.power_off)()

"""Working a panel from afar, as its own controls would. None of this is stored."""

from lifeboard_tools.device import typed
from lifeboard_tools.device.calls.basics import BasicCalls


class ControlCalls(BasicCalls):
    """Presses controls, chooses modes and rules, and puts the panel to sleep."""

    def press(self, control: str) -> None:
        self._request(f"press {typed.word('control', control)}")

    def sleep(self) -> None:
        """Darken the panel. Until `wake`, a touch wakes it only for a short time."""
        self._request("sleep")

    def wake(self) -> None:
        self._request("wake")

    def choose(self, kind: str, name: str) -> None:
        """Change to a `mode`, or give Life a `rule`, by its name."""
        if kind == "rule":
            name = typed.rule(name)
        self._request(f"choose {typed.word('kind', kind)} {typed.word(kind, name)}")

    def recall(self, levers: bool = False) -> None:
        """Start from what a person last drew or sent, or from where the `levers` stand."""
        self._request("recall levers" if levers else "recall")

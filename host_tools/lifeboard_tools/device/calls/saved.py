"""The patterns that a panel keeps, and their titles."""

from collections.abc import Sequence
from dataclasses import dataclass

from lifeboard_tools.device import titles
from lifeboard_tools.device.calls.basics import OldFirmwareError
from lifeboard_tools.device.calls.cells import CellCalls
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns import wire
from lifeboard_tools.patterns.wire import Packed


@dataclass(frozen=True)
class Saved:
    """A saved pattern, as it is listed. It need not have a title or a rule."""

    name: str
    title: str | None
    width: int
    height: int
    rule: str | None

    @property
    def label(self) -> str:
        """What people call it."""
        return self.title or self.name


def matching(typed: str, saved: Sequence[Saved]) -> list[Saved]:
    """The patterns that a person may mean: by name, or else by title, or else in another case.

    Failing those, a pattern with no title goes by that of its file: `Our Logo` finds `our-logo`.
    """
    wanted = titles.tidy(typed)
    return (
        [one for one in saved if one.name == wanted]
        or [one for one in saved if one.title == wanted]
        or [one for one in saved if wanted.casefold() in (one.name, one.label.casefold())]
        or [one for one in saved if one.name == wire.name_from(wanted) and not one.title]
    )


def pick(typed: str, saved: Sequence[Saved]) -> Saved:
    """The one pattern that has this name or title, or raise LifeboardError."""
    found = matching(typed, saved)
    if len(found) > 1:
        names = ", ".join(one.name for one in found)
        raise LifeboardError(f"{typed[:60]!r} could be any of {names}. Give one of those names.")
    if not found:
        labels = ", ".join(one.label for one in saved)
        remedy = f"Choose from {labels}." if saved else "There are none."
        raise LifeboardError(f"The panel has no saved pattern called {typed[:60]!r}. {remedy}")
    return found[0]


class SavedPatternCalls(CellCalls):
    """Lists, plays, saves and deletes a panel's patterns."""

    def saved(self, with_titles: bool = True) -> list[Saved]:
        listing = self._listing()
        title_of = self._titles() if listing and with_titles else {}
        saved = []
        for name, size, rule in map(str.split, listing):
            width, height = map(int, size.split("x"))
            title = title_of.get(name) or None
            saved.append(Saved(name, title, width, height, None if rule == "-" else rule))
        return saved

    def saved_names(self) -> list[str]:
        return [line.partition(" ")[0] for line in self._listing()]

    def _listing(self) -> list[str]:
        return self.read("patterns", twice=True).lines

    def _titles(self) -> dict[str, str]:
        """Each title, by its pattern's name. Older firmware has none."""
        try:
            lines = self.read("titles", twice=True).lines
        except OldFirmwareError:
            return {}
        parts = (line.partition(" ") for line in lines)
        return {name: titles.decode(text) for name, _, text in parts}

    def saved_pattern(self, name: str) -> Packed:
        reply = self.read(f"pattern {wire.check_name(name)}", twice=True)
        frame = reply.values
        return Packed(frame["width"], frame["height"], frame["rule"], "".join(reply.lines))

    def play_saved(self, name: str) -> None:
        """Start Life from the saved pattern of this name."""
        self.send_packed(self.saved_pattern(name))

    def save(self, name: str, packed: Packed, title: str | None = None) -> None:
        """Add a pattern to the idle show. It replaces any of that name, which callers must say."""
        verb = f"save {wire.check_name(name)}"
        if title is None:
            requests = packed.requests(verb)
        else:
            requests = packed.requests_around(verb, f"title {titles.encode(title)}")
        for request in requests:
            self._request(request)

    def save_named(self, name: str, packed: Packed) -> str:
        """Save a pattern under exactly this name, and return a sentence that says so."""
        replaced = next((one for one in self.saved() if one.name == name), None)
        self.save(name, packed)
        return _say_saved(name, replaced)

    def save_titled(self, typed: str, packed: Packed) -> str:
        """Save a pattern under a title, and return a sentence that says so.

        It replaces only a pattern that is called exactly the same.
        """
        title, saved = titles.check(typed), self.saved()
        replaced = next((one for one in saved if one.label == title), None)
        name = replaced.name if replaced else titles.free_name(title, [one.name for one in saved])
        self.save(name, packed, None if title == name else title)
        return _say_saved(title, replaced)

    def delete(self, name: str) -> None:
        self._request(f"delete {wire.check_name(name)}")


def _say_saved(label: str, replaced: Saved | None) -> str:
    if replaced is None:
        return f"Saved as {label}."
    if replaced.label == label:
        return f"Saved as {label}, replacing the pattern of that name."
    return f"Saved as {label}, replacing the pattern called {replaced.label}."

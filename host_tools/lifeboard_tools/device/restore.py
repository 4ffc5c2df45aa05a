"""Give a board that has a backup's description and own modes its settings, patterns and playlist.

A board keeps settings and patterns that a new description no longer suits, so a sound backup may
hold some. Those are left out, and must not cost the owner all the others.

Nothing is deleted to make room. Whatever the board refuses is tried again once the rest is in,
since a pattern may need the room that another frees by being replaced, and a setting may not suit
a pattern that is about to be. So a restore that is cut short leaves each pattern old or new.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from lifeboard.board import Board
from lifeboard.config import settings
from lifeboard.playlist.item import Item
from lifeboard.system.mistakes import MistakeError
from lifeboard_tools import playlists
from lifeboard_tools.device.backup_format import Backup
from lifeboard_tools.device.client import Client
from lifeboard_tools.device.link import MAX_REQUEST, RefusedError, assignment
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns.wire import Packed

_TOGETHER = ("rule", "edges")  # either alone might not suit the other's old value
_FORGET = "default"
_CANNOT_PLAY = "pattern: "  # how the board's refusal begins, as against one for a full store
_STORE_IS_FULL = "the board keeps"  # which tells them apart for a pattern called `pattern`

Report = Callable[[str], None]  # takes a sentence for the owner


@dataclass
class _Settings:
    """The step that stores some settings, in one request."""

    values: dict[str, Any]

    def run(self, panel: Client, report: Report) -> None:
        panel.change_settings([assignment(key, value) for key, value in self.values.items()])

    def give_up(self, refusal: str, report: Report) -> "_Settings | None":
        """Leave out the settings that a refusal names. Return the step to try instead, if any."""
        named = refusal.partition(": ")[0].split(", ")
        if not all(key in settings.TABLE for key in named):
            raise LifeboardError(
                f"The restore stopped at the setting {', '.join(self.values)}: {refusal} "
                "Then restore again."
            )
        report(f"Left out the setting {refusal}")
        blamed = [key for key in self.values if key in named] or list(self.values)
        instead = self.values | dict.fromkeys(blamed, _FORGET)
        if instead == self.values:  # the board cannot run even their defaults
            instead = {key: value for key, value in self.values.items() if key not in blamed}
        return _Settings(instead) if instead else None


@dataclass
class _Pattern:
    """The step that saves one pattern."""

    name: str
    packed: Packed
    title: str | None
    replaces: bool

    @property
    def label(self) -> str:
        return self.title or self.name

    def run(self, panel: Client, report: Report) -> None:
        panel.save(self.name, self.packed, self.title)
        if self.replaces:
            report(f"Replaced the board's pattern {self.label} with the backup's.")

    def give_up(self, refusal: str, report: Report) -> None:
        """Leave out a pattern that the board cannot play. Any other refusal ends the restore."""
        if not refusal.startswith(_CANNOT_PLAY) or _STORE_IS_FULL in refusal:
            raise LifeboardError(
                f"The restore stopped at the pattern {self.label}: {refusal} Then restore again."
            )
        report(f"Left out the pattern {self.label}: {refusal.removeprefix(_CANNOT_PLAY)}")


def apply(backup: Backup, panel: Client, report: Report) -> None:
    """Make the settings and any playlist the backup's, and add its patterns to the board's."""
    steps: list[_Settings | _Pattern] = [
        *_settings_steps(backup, panel, report),
        *_pattern_steps(backup, panel),
    ]
    while steps:
        refused = []
        for step in steps:
            try:
                step.run(panel, report)
            except RefusedError as error:
                refused.append((step, str(error)))
        if len(refused) < len(steps):
            steps = [step for step, _ in refused]
        else:
            steps = _give_up(refused, report)
    if backup.playlist:  # last, since its items may name the patterns and need the settings
        _restore_playlist(backup.playlist, panel, report)


def _restore_playlist(items: list[Item], panel: Client, report: Report) -> None:
    """Store the items that the board can play. If there are none, it keeps its own playlist."""
    before = [item.line() for item in panel.playlist()]
    refusals = panel.draft_playlist(items)
    for index, refusal in refusals.items():
        what = playlists.describe(items[index])
        report(f"Left out item {index + 1} of the playlist, {what}: {refusal}")
    after = [item.line() for index, item in enumerate(items) if index not in refusals]
    if after and after != before:
        panel.store_draft()
        if before:
            report("Replaced the board's playlist with the backup's.")


def _give_up(
    refused: list[tuple[_Settings | _Pattern, str]], report: Report
) -> list[_Settings | _Pattern]:
    """Give up some of the steps that the board will not take, and return those still to try.

    Settings go first, since a pattern may be refused only for the one that is still in force.
    """
    if not any(isinstance(step, _Settings) for step, _ in refused):
        for step, refusal in refused:
            step.give_up(refusal, report)
        return []
    remaining = (
        step.give_up(refusal, report) if isinstance(step, _Settings) else step
        for step, refusal in refused
    )
    return [step for step in remaining if step]


def _settings_steps(backup: Backup, panel: Client, report: Report) -> list[_Settings]:
    """One for each setting, since all of them may not fit on a line."""
    stale = [key for key in panel.stored_settings() if key in settings.TABLE]
    changes = dict.fromkeys([*stale, *_TOGETHER], _FORGET)
    changes |= _suitable(backup.settings, backup.description.board, report)
    together = {key: changes.pop(key) for key in _TOGETHER}
    return [_Settings(together), *(_Settings({key: value}) for key, value in changes.items())]


def _suitable(stored: dict[str, Any], board: Board, report: Report) -> dict[str, Any]:
    """The settings that the description allows."""
    suitable = {}
    for key, value in stored.items():
        try:
            if len(f"set {assignment(key, value)}") > MAX_REQUEST:
                raise MistakeError(key, "is too long for one request. Set it again by hand.")
            suitable[key] = settings.check(key, value, board.max_speed)
        except MistakeError as mistake:
            report(f"Left out the setting {mistake}")
    try:
        settings.check_together(board.defaults | suitable, board)
    except MistakeError as mistake:
        report(f"Left out the setting {mistake}")
        return {key: value for key, value in suitable.items() if key not in _TOGETHER}
    return suitable


def _pattern_steps(backup: Backup, panel: Client) -> list[_Pattern]:
    """One for each pattern that the board lacks, or has in another form."""
    present = {one.name: one.title for one in panel.saved()}
    steps = []
    for name, packed in backup.patterns.items():
        title = backup.titles.get(name)
        has_title = name in present and title in (None, present[name])
        if not has_title or panel.saved_pattern(name) != packed:
            steps.append(_Pattern(name, packed, title, replaces=name in present))
    return steps

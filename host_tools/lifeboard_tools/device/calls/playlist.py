"""Reading and storing a panel's playlist."""

from collections.abc import Sequence

from lifeboard.playlist.item import MAX_ITEMS, Item
from lifeboard_tools import playlists
from lifeboard_tools.device.calls.basics import BasicCalls
from lifeboard_tools.device.link import RefusedError
from lifeboard_tools.errors import LifeboardError


class UnplayableError(LifeboardError):
    """The board has refused a playlist. `refusals` says why, by the index of each item at fault."""

    def __init__(self, items: Sequence[Item], refusals: dict[int, str]) -> None:
        reasons = [
            f"Item {index + 1}, {playlists.describe(items[index])}: {refusal}"
            for index, refusal in refusals.items()
        ]
        heading = "The playlist is unchanged, since the panel cannot play all of this."
        super().__init__("\n".join([heading, *reasons]))
        self.refusals = refusals


class PlaylistCalls(BasicCalls):
    """Reads the playlist, and replaces it whole by way of the board's draft."""

    def playlist(self) -> list[Item]:
        return [playlists.read_item(line) for line in self.read("playlist", twice=True).lines]

    def store_playlist(self, items: Sequence[Item]) -> None:
        """Replace the playlist and start it. If the board refuses any item, nothing changes."""
        if refusals := self.draft_playlist(items):
            raise UnplayableError(items, refusals)
        self.store_draft()

    def draft_playlist(self, items: Sequence[Item]) -> dict[int, str]:
        """Make a draft of the items that the board takes. Return why not, by each other's index."""
        if len(items) > MAX_ITEMS:
            raise LifeboardError(f"A playlist holds up to {MAX_ITEMS} items. Remove one first.")
        self._request("playlist new")
        refusals = {}
        for index, item in enumerate(items):
            try:
                self._request(f"item {item.line()}")
            except RefusedError as error:
                refusals[index] = str(error).removeprefix(f"{item.name}: ")
        return refusals

    def store_draft(self) -> None:
        self._request("playlist save")

"""What the commands and the page do to a panel, in terms of the link's requests."""

from lifeboard_tools.device.calls.cells import Export
from lifeboard_tools.device.calls.controls import ControlCalls
from lifeboard_tools.device.calls.objects import ObjectCalls
from lifeboard_tools.device.calls.own_modes import OwnModeCalls
from lifeboard_tools.device.calls.playlist import PlaylistCalls
from lifeboard_tools.device.calls.saved import Saved, SavedPatternCalls

__all__ = ["Client", "Export", "Saved"]


class Client(SavedPatternCalls, PlaylistCalls, ControlCalls, OwnModeCalls, ObjectCalls):
    """A panel, reached through any function that sends a request and returns its reply.

    The methods are in calls/, by subject. One that the board's firmware is too old for raises
    OldFirmwareError, which says to run `lifeboard flash`.
    """

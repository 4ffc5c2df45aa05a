"""Lifeboard's firmware. All is internal but `Mode` and `Context`, of `lifeboard.modes`."""

import sys

VERSION = "0.1.0"

if sys.implementation.name == "micropython":
    from lifeboard import packs

    __path__ = packs.mount(__path__)


class MistakeError(ValueError):
    """A wrong key or value. The message names the key and the remedy.

    It is here because the modules that raise it are unloaded, and there must be only one of it.
    """

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}")

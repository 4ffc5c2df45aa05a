"""Lifeboard's firmware. All of it is internal except `lifeboard.modes`."""

VERSION = "0.1.0"


class MistakeError(ValueError):
    """A wrong key or value. The message names the key and the remedy.

    It is here because the modules that raise it are unloaded, and there must be only one of it.
    """

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}")

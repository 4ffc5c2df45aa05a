"""The error that the command line shows without a traceback. Internal."""


class LifeboardError(Exception):
    """A user's mistake. The message names the cause and the remedy."""

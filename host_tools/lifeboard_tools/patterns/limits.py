"""How large a pattern may be, so that a slip such as `999999999o` is refused at once."""

from lifeboard_tools.patterns.lines import LineError

MAX_BYTES = 5 << 20  # packed or unpacked: room for a picture of 2048x2048
MAX_LINES = 300_000
MAX_BLOCKS = 5_000  # of code, in a paste, before the one with the pattern
MAX_SIDE = 100_000
MAX_POPULATION = 250_000
MAX_RUNS = 2 * MAX_POPULATION + MAX_SIDE  # a gap before each cell, and an end to each row
MAX_NODES = 50_000
MAX_LEVEL = 256
MAX_AREA = 25_000_000  # of output that spells each dead cell


def check_size(number: int, width: int, height: int, population: int) -> None:
    """Refuse a pattern that has outgrown the limits by line `number`."""
    if width > MAX_SIDE or height > MAX_SIDE or population > MAX_POPULATION:
        raise LineError(
            number,
            f"the pattern is too large. Keep it within {MAX_SIDE:,} cells a side "
            f"and {MAX_POPULATION:,} live cells.",
        )

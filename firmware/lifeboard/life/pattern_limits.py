"""The limits on the patterns that a board accepts. Plain Python, which the host imports too."""

MAX_RLE = 8000  # characters of RLE in one pattern
MAX_PATTERNS = 32  # saved on a board
MAX_ALL_RLE = 16_000  # characters of RLE in all the saved patterns together
MAX_NAME = 24  # characters
MAX_TITLE = 180  # characters, once it is percent-encoded
NAME_RULE = f"1 to {MAX_NAME} of a-z, 0-9, - and _."


def is_pattern_name(name: str) -> bool:
    return 0 < len(name) <= MAX_NAME and not name.strip("abcdefghijklmnopqrstuvwxyz0123456789-_")

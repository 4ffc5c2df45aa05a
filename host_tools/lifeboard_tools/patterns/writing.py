"""Chooses the writer for an output format."""

from lifeboard_tools.patterns import json_report, plaintext, rle

_WRITERS = {"cells": plaintext.write, "rle": rle.write, "json": json_report.write}
FORMATS = tuple(_WRITERS)


def render(rows: list[str], fmt: str, *, rule: str, generation: int) -> str:
    """Write rows of `.` and `o`, top first, in one of FORMATS: uncropped, with no final newline."""
    return _WRITERS[fmt](rows, rule, generation)

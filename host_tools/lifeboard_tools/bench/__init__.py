"""The speed table. The scripts in on_board/ do the timing, on the chip's own clock."""

from pathlib import Path


def script(name: str, *arguments: int) -> str:
    source = (Path(__file__).parent / "on_board" / f"{name}.py").read_text("utf-8")
    return f"{source}\nmain(*{arguments})\n"

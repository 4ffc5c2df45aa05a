"""Keeping people's work: saved on the board under a name, or as a download."""

from dataclasses import asdict, replace
from itertools import count
from typing import Any

from lifeboard_tools.device import backup, titles
from lifeboard_tools.device.client import Client, Export
from lifeboard_tools.errors import LifeboardError

LIFE_MODES = ("life", "teach")  # which have a pattern

_NOT_LIFE = (
    "Only Life and Teaching have a pattern to keep. Choose one of those under Mode, or click "
    "My last pattern."
)
_NO_SEED = (
    "The panel is playing by itself, and has no pattern of yours to save. Draw one, and click Save "
    "again."
)
_RECALLED = "The show had taken over, so your last pattern was brought back."
_SHOWS_SEED = "this is the show's seed. For your own, click My last pattern first."


def save(client: Client, typed: str) -> dict[str, Any]:
    """Save a person's own seed, and never the show's. Return what is `said`.

    If another pattern has that title, nothing is saved. The reply then has `taken`, with a
    `free_title` and the `seed`, which the panel may have lost by the time that the person chooses.
    """
    title = titles.check(typed)
    was_showing = _life_status(client)["show"]
    if was_showing:
        client.recall()
        if _life_status(client)["show"]:
            raise LifeboardError(_NO_SEED)
    seed = client.packed_seed()
    name_of = {one.label: one.name for one in client.saved()}
    if title in name_of and client.saved_pattern(name_of[title]) != seed:
        free_title = next(free for n in count(2) if (free := f"{title} {n}") not in name_of)
        return {"taken": {"title": title, "free_title": free_title, "seed": asdict(seed)}}
    said = client.save_titled(title, seed)
    return {"said": f"{_RECALLED} {said}" if was_showing else said}


def export(client: Client, seed: bool) -> Export:
    """The whole pattern, or the seed that it grew from, as RLE."""
    is_showing = _life_status(client)["show"]
    exported = client.export("rle", seed)
    if seed and is_showing:
        return replace(exported, warnings=[*exported.warnings, _SHOWS_SEED])
    return exported


def back_up(client: Client) -> Export:
    """The file that `lifeboard backup` would write, and its notices without their tracebacks."""
    taken, notices = backup.take(client)
    text = backup.encoded(taken).decode().rstrip()
    return Export(text, [notice.partition("\n")[0] for notice in notices])


def _life_status(client: Client) -> dict[str, Any]:
    status = client.running_status()
    if status["mode"] not in LIFE_MODES:
        raise LifeboardError(_NOT_LIFE)
    return status

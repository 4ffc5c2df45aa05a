"""Work out the writes that take a board from what it holds to a new slot.

Nothing that the board boots from is written in place. Files go to the idle slot or to a spare
name and are verified there; then renames, which littlefs makes atomic, put them into service.
An update does not move the pointer. It is put on trial, and the board moves the pointer once the
update has run: see firmware/lifeboard_recovery.py.
"""

from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count
from pathlib import PurePosixPath

from lifeboard.startup.trial import TRIAL, TRIES
from lifeboard.system.loading import OWN_MODES
from lifeboard_tools.device import set_aside
from lifeboard_tools.device.survey import Stored, Survey
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.resources import MAIN_PY, RECOVERY_PY
from lifeboard_tools.slot import DESCRIPTION, MAIN, POINTER, RECOVERY, SLOTS, Files

_BACKUP = f"{MAIN}.bak"
# The SHA-256 of each main.py that an earlier release installed, which is not worth a backup.
_OUR_EARLIER_MAINS = (
    "7d4e715215bd5df94e7dfb67385712735db62b1a1dcb4b2dbe5903272a8b17f9",
    "3d87232bf48281a9dab8243f82cbee7446e1d9411f89ee4ec15694b8abf08564",  # the same, with CR LF
)
_FOLDER_BLOCKS = 2
_LINK_BYTES = 8  # what littlefs takes from each block of a file, on average
_SPARE_BLOCKS = 4  # for folders that outgrow their blocks, a trial's tries, and a first setting


@dataclass
class Plan:
    """The steps, in the order in which they are taken."""

    slot: str  # the one that runs afterwards
    removals: list[str] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)
    copies: dict[str, str] = field(default_factory=dict)  # each new path, and its source
    uploads: Files = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)
    renames: dict[str, str] = field(default_factory=dict)
    backup: str | None = None  # where someone else's main.py ends up
    replaced_modes: list[str] = field(default_factory=list)
    returned_patterns: list[str] = field(default_factory=list)  # which had been set aside

    @property
    def changes_anything(self) -> bool:
        return bool(self.removals or self.renames)


def make(survey: Survey, files: Files, own_modes: Files | None = None) -> Plan:
    """Plan for `files` to be the slot that runs, and for `own_modes` to be at their paths."""
    live = survey.live_slot
    idle = SLOTS[1] if live == SLOTS[0] else SLOTS[0]
    held = _held(survey, live) if live else {}
    up_to_date = held == {path: _stored(data) for path, data in files.items()}
    plan = Plan(live if live and up_to_date else idle)
    # An unfinished trial ends first, or the board might start a slot that is half rewritten.
    plan.removals = [path for path in (TRIAL, TRIES) if path in survey.files]
    recovery = RECOVERY_PY.read_bytes()
    if survey.files.get(RECOVERY) != _stored(recovery):
        _replace(plan, RECOVERY, recovery)
    _add_own_modes(plan, survey, own_modes or {})  # before a description that may name one
    if not up_to_date:
        _refuse_a_strangers_folder(survey, plan.slot)
        _fill_slot(plan, survey, files)
        # With no slot to go back to, there is no point in a trial.
        _replace(plan, TRIAL if held else POINTER, plan.slot.encode())
    # Last, so that a first install starts nothing until all is there.
    stub = MAIN_PY.read_bytes()
    if survey.files.get(MAIN) != _stored(stub):
        if MAIN in survey.files and survey.files[MAIN].digest not in _OUR_EARLIER_MAINS:
            _back_up_main(plan, survey)
        _replace(plan, MAIN, stub)
    if plan.renames:
        _check_room(plan, survey)
    plan.returned_patterns = set_aside.sound_patterns(survey.contents)
    plan.renames |= set_aside.renames(plan.returned_patterns)
    return plan


def _stored(data: bytes) -> Stored:
    return Stored(len(data), sha256(data).hexdigest())


def _held(survey: Survey, slot: str) -> dict[str, Stored]:
    """The files that a slot holds now, by their path within it."""
    return {
        path.removeprefix(f"{slot}/"): stored
        for path, stored in survey.files.items()
        if path.startswith(f"{slot}/")
    }


def _refuse_a_strangers_folder(survey: Survey, slot: str) -> None:
    names = {path.partition("/")[0] for path in _held(survey, slot)}
    strange = POINTER not in survey.files and names - {"lifeboard", DESCRIPTION}
    if strange or slot in survey.files:
        raise LifeboardError(
            f"Lifeboard needs the name {slot} on the board, and something else has it. "
            f"Save it with `mpremote cp -r :{slot} .`, then `mpremote rm -r :{slot}`."
        )


def _fill_slot(plan: Plan, survey: Survey, files: Files) -> None:
    """Add the steps that leave exactly these files in the plan's slot, with the fewest uploads."""
    wanted = {f"{plan.slot}/{path}": _stored(data) for path, data in files.items()}
    folders = {str(parent) for path in wanted for parent in PurePosixPath(path).parents[:-1]}
    kept = {path for path in wanted if survey.files.get(path) == wanted[path]}
    # Leftovers are not harmless: x.py and x/ both shadow x.mpy.
    stale = (survey.files.keys() - kept) | (survey.folders - folders)
    inside = [path for path in stale if path.startswith(f"{plan.slot}/")]
    plan.removals += sorted(inside, reverse=True)  # a folder after its contents
    plan.folders += sorted(folders - survey.folders)
    for name, data in files.items():
        path, twin = f"{plan.slot}/{name}", f"{survey.live_slot}/{name}"
        plan.digests[path] = wanted[path].digest
        if path in kept:
            continue
        if survey.files.get(twin) == wanted[path]:
            plan.copies[path] = twin
        else:
            plan.uploads[path] = data


def _add_own_modes(plan: Plan, survey: Survey, files: Files) -> None:
    """Add the steps that put these files among the owner's others."""
    folders = {str(parent) for path in files for parent in PurePosixPath(path).parents[:-1]}
    if in_the_way := (folders & survey.files.keys()) | (files.keys() & survey.folders):
        raise LifeboardError(
            f"The backup's modes need the name {min(in_the_way)} on the board, and something else "
            "has it. Save that with `mpremote cp -r`, then remove it with `mpremote rm -r`."
        )
    plan.folders += sorted(folders - survey.folders)
    for number, (path, data) in enumerate(files.items()):
        if survey.files.get(path) != _stored(data):
            # mpremote does not escape a path's quotes, so it is given only a plain one.
            _replace(plan, path, data, spare=f"{OWN_MODES}.new{number}")
            if path in survey.files:
                plan.replaced_modes.append(path)


def _replace(plan: Plan, path: str, data: bytes, spare: str | None = None) -> None:
    """Add the steps that replace one file atomically, by way of a spare name."""
    spare = spare or f"{path}.new"
    plan.uploads[spare] = data
    plan.digests[spare] = _stored(data).digest
    plan.renames[spare] = path


def _back_up_main(plan: Plan, survey: Survey) -> None:
    """Copy rather than rename, so that the board is never without a main.py."""
    theirs = survey.files[MAIN]
    for number in count(1):
        plan.backup = _BACKUP if number == 1 else f"{_BACKUP}{number}"
        if survey.files.get(plan.backup) == theirs:
            return
        if plan.backup not in survey.files and plan.backup not in survey.folders:
            spare = f"{_BACKUP}.new"
            plan.copies[spare] = MAIN
            plan.digests[spare] = theirs.digest
            plan.renames[spare] = plan.backup
            return


def blocks_needed(plan: Plan, survey: Survey) -> int:
    def blocks(size: int) -> int:
        return size // (survey.block_bytes - _LINK_BYTES) + 1

    sizes = [len(data) for data in plan.uploads.values()]
    sizes += [survey.files[source].size for source in plan.copies.values()]
    gone = [survey.files[path].size for path in plan.removals if path in survey.files]
    growth = sum(map(blocks, sizes)) - sum(map(blocks, gone))
    return growth + _FOLDER_BLOCKS * len(plan.folders) + _SPARE_BLOCKS


def _check_room(plan: Plan, survey: Survey) -> None:
    needed = blocks_needed(plan, survey)
    if needed > survey.free_blocks:
        block_kb = survey.block_bytes / 1024
        raise LifeboardError(
            f"The board's disk has {survey.free_blocks * block_kb:.0f} KB free, and this needs "
            f"{needed * block_kb:.0f} KB. List its files with `mpremote tree`, remove some with "
            "`mpremote rm`, and try again."
        )

"""`lifeboard image`, as the boot ROMs copy it, MicroPython mounts it and `flash` finds it.

tests/chip/test_image.py boots it.
"""

import errno
import json
import os
import random
import subprocess
import sys
from types import SimpleNamespace

import pytest
from littlefs import LittleFS

from lifeboard_tools import slot
from lifeboard_tools.device import download
from lifeboard_tools.device.client import Client
from lifeboard_tools.patterns.wire import Packed
from support import DATA, answer, make_uf2
from support.boot_roms import (
    ABSOLUTE,
    ARM_S,
    RISCV,
    ROMS,
    RP2040,
    SECTOR,
    XIP_BASE,
    DroppedError,
    Rp2350Rom,
)
from support.fake_micropython import program
from support.folder_board import PORT, mpy, write_files
from support.story import EIGHT_LANES, lifeboard

BACKUP = DATA / "backup-format-1.json"
ARMV7EMSP, RV32IMC = 7, 11

# Mounts a disk as MicroPython's _boot.py does, and prints all its files.
MOUNT = """
import json, sys, vfs
data = open(sys.argv[1], "rb").read()
class Flash:
    def readblocks(self, block, buffer, offset=0):
        at = block * 4096 + offset
        buffer[:] = data[at : at + len(buffer)]
    def ioctl(self, request, argument):
        return {4: len(data) // 4096, 5: 4096}.get(request, 0)
disk = vfs.VfsLfs2(Flash(), progsize=256)
def walk(folder):
    for name, kind, *_ in disk.ilistdir(folder):
        if kind == 0x4000:
            yield from walk(folder + name + "/")
        else:
            yield folder[1:] + name, disk.open(folder + name, "rb").read().hex()
print(json.dumps(dict(walk("/"))))
"""


class Kind:
    """A kind of board, and its MicroPython. The files end where the flash does."""

    def __init__(self, machine, flash_mb, files_kb, family=RP2040, arch=4, **changes):
        self.machine, self.mcu, self.mpy = machine, machine.split()[-1], mpy(arch)
        self.flash_bytes = flash_mb << 20
        self.files_at = self.flash_bytes - files_kb * 1024
        facts = {"files_at": XIP_BASE + self.files_at, "files_kb": files_kb, "loads": self.mpy}
        # It ends part of the way through a sector, as a real one does.
        self.program = program(machine, **facts | changes).ljust(2 * SECTOR + 768, b"\x5a")
        dummy = make_uf2(b"\xef" * 512, ABSOLUTE)[:512] if self.mcu == "RP2350" else b""
        self.uf2 = dummy + make_uf2(self.program, family)


def pico_with(**changes):
    return Kind("Raspberry Pi Pico with RP2040", 2, 1408, **changes)


PICO = pico_with()
PICO_W = Kind("Raspberry Pi Pico W with RP2040", 2, 848)
PICO2 = Kind("Raspberry Pi Pico2 with RP2350", 4, 3072, ARM_S, ARMV7EMSP)
PICO2_W = Kind("Raspberry Pi Pico 2 W with RP2350", 4, 2560, ARM_S, ARMV7EMSP)
FEATHER = Kind("Adafruit Feather RP2040 with RP2040", 8, 7168)
# These load the same code as a Pico, which saves compiling it again.
QUICK_PICO2 = Kind(PICO2.machine, 4, 3072, ARM_S)
QUICK_PICO2_W = Kind(PICO2_W.machine, 4, 2560, ARM_S)


@pytest.fixture
def image(tmp_path):
    """Runs the command with a kind's MicroPython. The result has the file's bytes as `uf2`."""

    def run(kind, *arguments, out=tmp_path / "panel.uf2", fails=False):
        (tmp_path / "given.uf2").write_bytes(kind.uf2)
        words = ("--uf2", tmp_path / "given.uf2", "--out", out, *arguments)
        result = lifeboard("image", *words, fails=fails)
        result.uf2 = out.read_bytes() if out.is_file() else None
        return result

    return run


@pytest.fixture
def files_after(micropython, tmp_path):
    """Copies a UF2 to a board, and returns the files that MicroPython then finds there."""

    def copy(kind, uf2, before=None):
        flash = ROMS[kind.mcu](before or b"\xff" * kind.flash_bytes).copy(uf2)
        assert flash.startswith(kind.program)
        (tmp_path / "disk").write_bytes(flash[kind.files_at :])
        command = [micropython, "-X", "heapsize=32M", "-c", MOUNT, tmp_path / "disk"]
        listing = json.loads(subprocess.check_output(command))
        return {name: bytes.fromhex(data) for name, data in listing.items()}

    return copy


def flash(*arguments):
    return lifeboard("flash", "--port", PORT, *arguments).stdout


def edited_backup(folder, **changes):
    (folder / "backup.json").write_text(json.dumps(json.loads(BACKUP.read_text()) | changes))
    return folder / "backup.json"


@pytest.mark.parametrize(
    ("chip", "kind"),
    [
        ("pico", PICO),
        ("pico-w", PICO_W),
        ("rp2040", PICO),
        # A large disk takes a while, and so does compiling for another architecture.
        pytest.param("rp2040", FEATHER, marks=pytest.mark.slow),
        pytest.param("pico2", PICO2, marks=pytest.mark.slow),
        pytest.param("pico2-w", PICO2_W, marks=pytest.mark.slow),
        pytest.param("rp2350", PICO2, marks=pytest.mark.slow),
        pytest.param("pico2", Kind(PICO2.machine, 4, 3072, RISCV, RV32IMC), marks=pytest.mark.slow),
    ],
)
def test_it_leaves_a_board_just_as_a_first_flash_does(image, files_after, pico, chip, kind):
    made = image(kind, "--chip", chip)
    assert "replaces all the files on the board" in made.stdout and "8000 mA" in made.stdout
    pico.python._machine, pico.python._mpy = kind.machine, kind.mpy
    flash("--board", "pingpong12", "--chip", chip)
    files = files_after(kind, made.uf2)
    assert files == pico.files and json.loads(files["slot_a/board.json"])["chip"] == chip


def test_flash_finds_it_up_to_date_and_later_updates_it(image, files_after, pico):
    files = files_after(PICO, image(PICO, "--backup", BACKUP).uf2)
    write_files(pico.folder, files)
    assert "was up to date" in flash() and pico.files == files

    (pico.folder / "slot_a/lifeboard/core.pack").write_bytes(b"from an earlier version")
    assert "is installed" in flash()
    assert pico.files["lifeboard.slot"] == b"slot_b"
    for name in files.keys() - {"lifeboard.slot"}:
        assert pico.files[name.replace("slot_a", "slot_b")] == files[name]
    assert "lifeboard.data/settings" in files


def well_used_flash():
    """Every sector is a sound folder of littlefs, with a high revision and an old file in it."""
    old = LittleFS(block_size=SECTOR, block_count=352, prog_size=256)
    for number in range(200):
        with old.open("boot.py", "w") as file:
            file.write(f"print({number})")
    sectors = (old.context.buffer[at : at + SECTOR] for at in (0, SECTOR))
    newest = max(sectors, key=lambda sector: int.from_bytes(sector[:4], "little"))
    assert int.from_bytes(newest[:4], "little") > 10
    return bytes(newest) * 512


@pytest.mark.slow
def test_nothing_that_the_flash_held_before_shows_through(image, files_after):
    uf2 = image(PICO, "--backup", BACKUP).uf2
    on_a_new_board = files_after(PICO, uf2)
    for before in (well_used_flash(), random.Random(1).randbytes(2 << 20)):
        assert files_after(PICO, uf2, before) == on_a_new_board
    assert len(uf2) < 1 << 20  # so the empty part of the disk is not in it


def test_the_blocks_may_arrive_in_any_order(image):
    uf2, rom = image(PICO).uf2, ROMS["RP2040"]

    def shuffled(blocks):
        return random.Random(1).sample(blocks, len(blocks))

    assert rom(bytes(2 << 20)).copy(uf2, shuffled) == rom(bytes(2 << 20)).copy(uf2)


def test_an_rp2350_that_has_partitions_gets_it_in_the_same_place(image):
    uf2, before = image(QUICK_PICO2).uf2, bytes(4 << 20)
    flash = Rp2350Rom(before, partition=(2 * SECTOR, 2 << 20)).copy(uf2)
    assert flash.startswith(QUICK_PICO2.program) and flash == Rp2350Rom(before).copy(uf2)
    assert "holds more than MicroPython" in (
        image(SimpleNamespace(uf2=uf2), "--chip", "pico2", fails=True).stderr
    )


@pytest.mark.slow
def test_the_same_inputs_give_the_same_bytes_in_another_process(image, tmp_path):
    first = image(PICO, "--backup", BACKUP).uf2
    command = [sys.executable, "-c", "from lifeboard_tools.cli import main; main()", "image"]
    words = ["--uf2", "given.uf2", "--backup", BACKUP, "--out", "again.uf2"]
    subprocess.run(command + words, cwd=tmp_path, check=True)
    assert (tmp_path / "again.uf2").read_bytes() == first


# Backups


@pytest.mark.slow
def test_a_backup_gives_its_description_settings_and_patterns(image, files_after, simulate):
    files = files_after(PICO, image(PICO, "--backup", BACKUP).uf2)
    backup = json.loads(BACKUP.read_text())
    assert json.loads(files["slot_a/board.json"]) == backup["description"]
    sim = simulate(powered=False)
    sim.internals.put_files({name: files[name] for name in files if ".data/" in name})
    sim.power_on()
    assert (answer(sim, "stored"), answer(sim, "status")["notices"]) == (backup["settings"], [])
    panel = Client(sim.request)
    assert {name: panel.saved_pattern(name) for name in panel.saved_names()} == {
        name: Packed(**values) for name, values in backup["patterns"].items()
    }


@pytest.mark.slow
def test_a_backup_gives_its_playlist_titles_and_modes_whose_code_is_not_run(
    image, files_after, tmp_path
):
    content = json.loads((DATA / "backup-format-2.json").read_text())
    code = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    content["modes"]["glow.py"] = {"text": code}
    content["settings"]["mode"] = "glow.py"
    made = image(PICO, "--backup", edited_backup(tmp_path, **content))
    assert "Left out" not in made.stderr and not (tmp_path / "ran").exists()
    files = files_after(PICO, made.uf2)
    assert {name: data for name, data in files.items() if name.startswith("modes/")} == {
        "modes/glow.py": code.encode(),
        "modes/art/it's 1.bin": b"\0\xff\x80",
    }
    assert json.loads(files["lifeboard.data/settings"])["settings"] == content["settings"]
    assert json.loads(files["lifeboard.data/playlist"])["items"][-1] == "mode glow.py 90 -"
    assert b"Zo%C3%AB%20M%C3%BCller" in files["lifeboard.data/zoe-muller.pattern"]


@pytest.mark.slow
def test_what_another_board_cannot_run_is_left_out(image, files_after, tmp_path):
    settings = {"speed": 59, "fade": 7, "mode": "rain.py"}
    row = {"width": 12, "height": 1, "rule": None, "rle": "12o!"}
    patterns = {"row": row, "dot": row | {"width": 1, "rle": "o!"}}
    backup = edited_backup(tmp_path, settings=settings, patterns=patterns)
    made = image(PICO, "--backup", backup, "--board", "breadboard8")
    for left_out in ("setting speed", "setting mode", "pattern row"):
        assert f"Left out the {left_out}" in made.stderr
    assert "(settings: 1, patterns: 1, playlist items: 0," in made.stderr
    files = files_after(PICO, made.uf2)
    assert json.loads(files["slot_a/board.json"])["grid"]["width"] == 8
    assert json.loads(files["lifeboard.data/settings"])["settings"] == {"fade": 7}
    stored = sorted(name for name in files if ".data/" in name)
    assert stored == ["lifeboard.data/dot.pattern", "lifeboard.data/settings"]


def test_a_description_that_names_an_own_mode_gets_a_warning(image, files_after, tmp_path):
    description = json.loads(BACKUP.read_text())["description"] | {"defaults": {"mode": "rain.py"}}
    made = image(PICO, "--backup", edited_backup(tmp_path, description=description))
    assert "leaves out your own mode rain.py" in made.stderr and "Left out" not in made.stderr


def test_someone_who_does_not_give_the_backup_as_one_is_told_how(image):
    assert "give --backup" in image(PICO).stdout
    assert "with --backup" in image(PICO, "--board", BACKUP, fails=True).stderr
    assert "with --backup" in image(PICO, BACKUP, fails=True).stderr
    assert "--backup" not in image(PICO, "--board", "16x16", fails=True).stderr


def test_the_file_to_write_needs_its_option():
    assert "--out class.uf2" in lifeboard("image", "mine.uf2", fails=True).stderr


def test_a_damaged_backup_is_refused(image, tmp_path):
    refused = image(PICO, "--backup", edited_backup(tmp_path, settings={"fade": "x"}), fails=True)
    assert "settings.fade" in refused.stderr and refused.uf2 is None


def test_a_description_that_the_chip_cannot_run_is_refused(image, tmp_path):
    backup = edited_backup(tmp_path, description=EIGHT_LANES)
    refused = image(PICO_W, "--backup", backup, "--chip", "pico-w", fails=True)
    assert 'not suit chip = "pico-w"' in refused.stderr and refused.uf2 is None


# MicroPython


@pytest.mark.parametrize(
    ("kind", "arguments", "cause"),
    [
        (PICO, ["--board", "esp32-12"], "has no UF2 drive"),
        (PICO, ["--chip", "esp32-s3"], "has no UF2 drive"),
        (PICO2, ["--chip", "pico"], "is for the RP2350"),
        (PICO, ["--chip", "rp2350"], "is for the RP2040"),
        (PICO_W, ["--chip", "pico"], "Give --chip pico-w"),
        (PICO, ["--chip", "pico-w"], "Give --chip pico if"),
        (PICO_W, ["--chip", "rp2040"], "Give --chip pico-w"),
        (PICO2_W, ["--chip", "pico2"], "Give --chip pico2-w"),
        (FEATHER, ["--chip", "pico"], "Give --chip rp2040"),
        (pico_with(version="1.22.2", loads=mpy(4, 6, 2)), [], "1.22, which cannot load"),
        (pico_with(version="1.18.0", loads=None), [], "1.18, which cannot load"),
        (pico_with(version="1.40.0", loads=mpy(4, 7, 0)), [], "1.40, which cannot load"),
        (pico_with(arch=0), [], "cannot load"),
        (Kind(PICO.machine, 2, 128), [], "128 KB for files"),
        (SimpleNamespace(uf2=make_uf2(PICO.program + b"Board MSC")), [], "FAT disk"),
        (SimpleNamespace(uf2=PICO.uf2[:-512]), [], "cut short"),
        (SimpleNamespace(uf2=b""), [], "not a UF2"),
        (SimpleNamespace(uf2=PICO.uf2 + PICO2.uf2), [], "holds more than MicroPython"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_would_not_run_is_refused(image, kind, arguments, cause):
    refused = image(kind, *arguments, fails=True)
    assert cause in refused.stderr and not refused.stdout and refused.uf2 is None


def test_another_release_that_loads_the_same_code_is_taken(image):
    assert "with MicroPython 1.23" in image(pico_with(version="1.23.0")).stdout


@pytest.mark.slow
def test_a_computer_without_mpy_cross_puts_in_the_source(image, files_after, pico, monkeypatch):
    monkeypatch.setattr(slot, "mpy_version", lambda: None)
    made = image(PICO)
    flash("--board", "pingpong12")
    assert "gets the source" in made.stderr and files_after(PICO, made.uf2) == pico.files
    assert "slot_a/lifeboard/__init__.py" in pico.files


# Which boards it is for


@pytest.fixture
def downloaded(computer, tmp_path):
    """Runs the command without --uf2, as if these chips' MicroPythons had been downloaded."""
    kinds = {"pico": PICO, "pico-w": PICO_W, "pico2": QUICK_PICO2, "pico2-w": QUICK_PICO2_W}

    def run(*arguments, chips=kinds, fails=False):
        cached = {download.url_of(chip).rpartition("/")[2]: kinds[chip].uf2 for chip in chips}
        write_files(computer.cache, cached)
        out = tmp_path / "class.uf2"
        result = lifeboard("image", "--out", out, *arguments, fails=fails)
        result.uf2 = out.read_bytes() if out.exists() else None
        return result

    return run


def assert_ignores(mcu, uf2):
    before = bytes(2 << 20)
    rom = ROMS[mcu](before)
    with pytest.raises(DroppedError, match="no restart"):
        rom.copy(uf2)
    assert rom.flash == before


@pytest.mark.slow
@pytest.mark.parametrize(
    "kinds",
    [
        {"pico": PICO, "pico2": QUICK_PICO2},
        pytest.param({"pico2-w": QUICK_PICO2_W, "pico-w": PICO_W}, marks=pytest.mark.slow),
    ],
    ids=["plain", "wireless"],
)
def test_one_file_is_for_both_generations(downloaded, files_after, tmp_path, kinds):
    description = json.loads(BACKUP.read_text())["description"] | {"chip": next(iter(kinds))}
    made = downloaded("--backup", edited_backup(tmp_path, description=description))
    assert "the Pico and Pico W" in made.stdout and "the Pico 2 and Pico 2 W" in made.stdout
    for chip, kind in kinds.items():
        files = files_after(kind, made.uf2)
        assert json.loads(files["slot_a/board.json"]) == description | {"chip": chip}
        assert "lifeboard.data/glider.pattern" in files


def test_neither_generation_restarts_with_much_of_the_file_still_to_copy(downloaded):
    uf2 = downloaded().uf2
    for rom in (make(bytes(4 << 20)) for make in ROMS.values()):
        rom.copy(uf2)
        assert rom.blocks_too_late <= 1


def test_two_files_make_the_same_image_as_the_downloads(image, downloaded, tmp_path):
    (tmp_path / "second.uf2").write_bytes(PICO.uf2)
    second = ("--uf2", tmp_path / "second.uf2")
    assert "the same microcontroller" in image(PICO_W, *second, fails=True).stderr
    assert image(QUICK_PICO2, *second).uf2 == downloaded().uf2


@pytest.mark.parametrize(
    ("chip", "kind", "other"), [("pico-w", PICO_W, "RP2350"), ("pico2", QUICK_PICO2, "RP2040")]
)
def test_a_file_for_one_chip_does_nothing_to_the_other(image, downloaded, chip, kind, other):
    made = downloaded("--chip", chip)
    assert made.uf2 == image(kind).uf2 and made.stdout.count("with MicroPython") == 1
    assert_ignores(other, made.uf2)


def test_a_generation_that_cannot_run_the_description_is_left_out(downloaded, tmp_path):
    description = EIGHT_LANES | {"chip": "pico2-w"}
    made = downloaded("--backup", edited_backup(tmp_path, description=description))
    assert "leaves out the Pico and Pico W. The description does not suit" in made.stderr
    assert "the Pico and" not in made.stdout and "the Pico 2 and" in made.stdout
    assert_ignores("RP2040", made.uf2)


def test_without_a_network_it_makes_what_it_can(downloaded):
    refused = downloaded(chips=[], fails=True)
    assert "Cannot download http://127.0.0.1" in refused.stderr and refused.uf2 is None
    made = downloaded(chips=["pico"])
    assert "leaves out the Pico 2 and Pico 2 W. Cannot download" in made.stderr
    assert "Pico 2" not in made.stdout


@pytest.mark.parametrize("chip", ["rp2040", "rp2350"])
def test_another_makers_board_needs_its_micropython_named(downloaded, chip):
    refused = downloaded("--chip", chip, fails=True)
    assert "how much flash" in refused.stderr and "--uf2" in refused.stderr and refused.uf2 is None


@pytest.mark.parametrize(
    ("described", "kind", "chip"),
    [
        ("pico", Kind("Waveshare RP2040-Zero with RP2040", 2, 1408), "rp2040"),
        ("rp2040", PICO, "rp2040"),
        ("rp2040", PICO_W, "pico-w"),
    ],
)
def test_the_micropython_says_which_board_it_is(image, tmp_path, described, kind, chip):
    description = json.loads(BACKUP.read_text())["description"] | {"chip": described}
    made = image(kind, "--backup", edited_backup(tmp_path, description=description))
    assert f"on chip {chip}\n" in made.stdout


# Where it goes


def test_only_an_earlier_image_is_replaced(image, tmp_path):
    backup = edited_backup(tmp_path)
    (tmp_path / "link.uf2").hardlink_to(backup)
    (tmp_path / "notes.txt").write_text("Lesson 1")
    for name, cause in {
        "given.uf2": "is made from",
        "link.uf2": "is made from",
        "notes.txt": "something other than a UF2",
        ".": "not an ordinary file",
    }.items():
        assert cause in image(PICO, "--backup", backup, out=tmp_path / name, fails=True).stderr
    assert (tmp_path / "notes.txt").read_text() == "Lesson 1"
    assert "Cannot write" in image(PICO, out=tmp_path / "absent/panel.uf2", fails=True).stderr
    assert image(PICO).uf2 != image(PICO, "--board", "panel16").uf2


def test_a_failed_write_leaves_the_earlier_image(image, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    earlier = image(PICO).uf2
    monkeypatch.setattr(os, "fsync", full)
    failed = image(PICO, "--board", "panel16", fails=True)
    assert "No space left" in failed.stderr and failed.uf2 == earlier
    assert sorted(path.name for path in tmp_path.iterdir()) == ["given.uf2", "panel.uf2"]


def test_a_boards_drive_is_left_alone(image, tmp_path):
    write_files(tmp_path / "drive", {"INFO_UF2.TXT": b"Board-ID: RPI-RP2\n"})
    assert "drag it there" in image(PICO, out=tmp_path / "drive/panel.uf2", fails=True).stderr
    assert os.listdir(tmp_path / "drive") == ["INFO_UF2.TXT"]

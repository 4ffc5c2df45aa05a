import json
import re
import sys

import pytest
from littlefs import LittleFS

import support
from lifeboard.startup.trial import TRIAL, TRIES
from lifeboard_tools import boards, slot
from lifeboard_tools.device import flash, mpremote, plan, target
from lifeboard_tools.device.survey import Survey
from lifeboard_tools.errors import LifeboardError
from support.first_release import FIRST_MAIN
from support.folder_board import ARMV6M, PORT, mpy, read_files, write_files
from support.story import EIGHT_LANES, lifeboard

PINGPONG = boards.load("pingpong12")
SLOT = slot.build_slot(PINGPONG, "armv6m")
INSTALLED = slot.fresh_install(SLOT)
DATA = {"lifeboard.data/settings": b"mine", "lifeboard.data/a.pattern": b"too", "boot.py": b"#"}


def run(*arguments, fails=False):
    return lifeboard("flash", "--port", PORT, *arguments, fails=fails)


def in_slot(name, files):
    return {path[len(name) + 1 :]: data for path, data in files.items() if path.startswith(name)}


def test_a_first_install_is_what_the_simulator_starts_with(pico):
    run("--board", "pingpong12")
    assert pico.files == INSTALLED


def test_own_modes_go_on_whole_and_beside_the_boards_others(pico):
    write_files(pico.folder, before := INSTALLED | {"modes/a.py": b"old", "modes/b.py": b"mine"})
    modes = {"modes/a.py": b"new", "modes/art/c": b"data"}
    pico.cable = lambda path, data: data.replace(b"data", b"dada")
    with pytest.raises(LifeboardError, match="Nothing is lost"):
        flash.flash(PORT, None, own_modes=modes)
    assert pico.files.items() >= before.items()
    pico.cable = lambda path, data: data
    assert flash.flash(PORT, None, own_modes=modes).plan.replaced_modes == ["modes/a.py"]
    assert pico.files == before | modes
    assert not flash.flash(PORT, None, own_modes=modes).plan.changes_anything
    with pytest.raises(LifeboardError, match="need the name modes/art"):
        flash.flash(PORT, None, own_modes={"modes/art": b""})


def test_an_update_keeps_a_description_of_format_1(pico):
    stored = read_files(support.DATA / "stored-1/flashed")
    write_files(pico.folder, stored)
    pico.python._machine = "Raspberry Pi Pico2 with RP2350"
    run()
    assert pico.files["lifeboard.slot"] == b"slot_a"
    assert json.loads(pico.files["slot_a/board.json"]) == json.loads(stored["slot_b/board.json"])


def test_a_board_without_a_supply_is_said_to_run_from_usb(pico):
    assert "400 mA, which assumes USB power alone" in run("--board", "breadboard8").stdout


@pytest.mark.parametrize(
    ("platform", "machine", "preset", "written"),
    [
        ("rp2", "Raspberry Pi Pico with RP2040", "pingpong12", {0x4005B000: 1 << 30}),
        ("rp2", "Raspberry Pi Pico2 with RP2350", "pingpong12", {0x400DB000: 1 << 30}),
        ("esp32", "Generic ESP32 module with ESP32", "esp32-12", {"timeout": 86_400_000}),
    ],
)
def test_each_chips_watchdog_is_put_off_in_its_own_way(pico, platform, machine, preset, written):
    pico.platform, pico.python._machine = platform, machine
    run("--board", preset)
    assert pico.registers == written


@pytest.mark.parametrize(
    ("machine", "chip"), [("Pico W with RP2040", "pico-w"), ("Pico2 with RP2350", "pico2")]
)
def test_a_preset_is_adapted_to_another_pico(pico, machine, chip):
    pico.python._machine = f"Raspberry Pi {machine}"
    result = run("--board", "pingpong12")
    assert f'gets chip = "{chip}" in place of "pico"' in result.stderr
    assert f"on chip {chip}\n" in result.stdout
    assert json.loads(pico.files["slot_a/board.json"]) == PINGPONG.values | {"chip": chip}
    assert "in place of" not in run().stderr


def test_a_description_that_the_other_pico_cannot_run_is_refused(pico):
    pico.python._machine = "Raspberry Pi Pico W with RP2040"
    with pytest.raises(LifeboardError, match='not suit chip = "pico-w".*1 to 7 lanes'):
        flash.flash(PORT, boards.Description.of(EIGHT_LANES))
    assert not pico.files and pico.running


def test_chip_overrides_a_given_description_or_the_boards_own(pico):
    pico.python._machine = "Generic ESP32 module with ESP32"
    assert "on chip esp32\n" in run("--board", "esp32-12").stdout
    pico.python._machine = "Generic ESP32 module with SPIRAM with ESP32"
    assert "on chip esp32\n" in run().stdout  # that image boots with no PSRAM too
    assert "finds no PSRAM" in run("--chip", "esp32-psram", fails=True).stderr
    pico.heap_bytes = 4_100_000
    assert "--chip esp32-psram" in run(fails=True).stderr
    assert "on chip esp32-psram" in run("--chip", "esp32-psram").stdout
    assert "on chip esp32-psram" in run("--board", "esp32-12", "--chip", "esp32-psram").stdout
    assert "does not suit" in run("--board", "pingpong12", "--chip", "esp32", fails=True).stderr


def test_nothing_is_written_when_nothing_changed(pico):
    write_files(pico.folder, INSTALLED)
    assert flash.flash(PORT, None).plan == plan.Plan("slot_a")
    assert pico.files == INSTALLED and not pico.uploaded


def test_an_update_sends_only_what_changed_and_keeps_the_rest(pico):
    before = INSTALLED | DATA | {"slot_a/lifeboard/link.pack": b"old"}
    write_files(pico.folder, before)
    run()
    assert pico.uploaded == ["slot_b/lifeboard/link.pack", "lifeboard.slot.trial.new"]
    filled = {f"slot_b/{path}": data for path, data in SLOT.items()}
    assert pico.files == before | filled | {"lifeboard.slot": b"slot_b"}


def pattern_file(rle="3o!", rule="QuadLife", version=1):
    values = {"format": version, "width": 9000, "height": 1, "rule": rule, "rle": rle}
    return json.dumps(values).encode()


def stored_after_flashing(pico, stored):
    write_files(pico.folder, INSTALLED)
    write_files(pico.folder / "lifeboard.data", stored)
    run()
    return read_files(pico.folder / "lifeboard.data")


def test_a_sound_pattern_that_was_set_aside_comes_back_and_nothing_else_does(pico):
    others = {
        "cut.pattern.damaged": pattern_file()[:-9],
        "list.pattern.damaged": b"[]",
        "later.pattern.damaged": pattern_file(version=2),
        "later-rule.pattern.damaged": pattern_file(rule="Wireworld"),
        "taken.pattern.damaged": pattern_file(),
        "taken.pattern": pattern_file("o!"),
        "folder.pattern.damaged/file": pattern_file(),
        "settings.damaged": b"{",
    }
    after = stored_after_flashing(pico, others | {"rivals.pattern.damaged": pattern_file()})
    assert after == others | {"rivals.pattern": pattern_file()}


@pytest.mark.parametrize(
    ("count", "rle"), [(31, "o!"), (2, "o" * 7997 + "!")], ids=["many", "long"]
)
def test_patterns_come_back_only_while_the_store_has_room(pico, count, rle):
    kept = {f"{number}.pattern": pattern_file(rle) for number in range(count)}
    aside = {f"{name}.pattern.damaged": pattern_file() for name in "ab"}
    after = stored_after_flashing(pico, kept | aside)
    assert after.keys() - kept.keys() == {"a.pattern", "b.pattern.damaged"}


def test_leftovers_leave_the_idle_slot(pico):
    junk = ["lifeboard/app.py", "lifeboard/boot/deep/x.py", "lifeboard/leds", "board.json/x"]
    write_files(pico.folder, INSTALLED | {f"slot_b/{path}": b"?" for path in junk})
    run("--board", "panel16")
    assert in_slot("slot_b", pico.files) == slot.build_slot(boards.load("panel16"), "armv6m")
    assert not (pico.folder / "slot_b/lifeboard/boot").exists()


@pytest.mark.parametrize("pointer", [b"", b"\xff\xfe", b"lifeboard.data"])
def test_a_damaged_pointer_is_replaced(pico, pointer):
    write_files(pico.folder, INSTALLED | DATA | {"lifeboard.slot": pointer})
    run("--board", "pingpong12")
    assert pico.files == INSTALLED | DATA


def test_each_strangers_main_is_kept_once(pico):
    for theirs, name in [(b"one", "main.py.bak."), (b"two", "main.py.bak2."), (b"one", ".bak.")]:
        write_files(pico.folder, {"main.py": theirs})
        assert name in run("--board", "pingpong12").stdout
    assert pico.files == INSTALLED | {"main.py.bak": b"one", "main.py.bak2": b"two"}


@pytest.mark.parametrize("line_ending", [b"\n", b"\r\n"])
def test_the_first_releases_main_is_replaced_with_no_backup(pico, line_ending):
    write_files(pico.folder, INSTALLED | {"main.py": FIRST_MAIN.replace(b"\n", line_ending)})
    assert "is kept" not in run().stdout
    assert pico.files == INSTALLED


@pytest.mark.parametrize("preset", ["pingpong12", "panel16"])
def test_an_unfinished_trial_is_ended_before_anything_else(pico, preset):
    unfinished = {TRIAL: b"slot_b", TRIES: b'[2, ""]', "slot_b/board.json": b"{}"}
    write_files(pico.folder, INSTALLED | unfinished)
    done = flash.flash(PORT, boards.load(preset))
    assert done.plan.removals[:2] == [TRIAL, TRIES]
    assert json.loads(pico.files[f"{done.status['slot']}/board.json"])["name"] == preset


def press_ctrl_c(*_):
    raise KeyboardInterrupt


def test_ctrl_c_during_the_copy_starts_the_panel_again(pico):
    write_files(pico.folder, INSTALLED)
    pico.cable = press_ctrl_c
    assert "has been restarted" in run("--board", "panel16", fails=True).stderr
    assert pico.running and pico.files.items() >= INSTALLED.items()


def test_ctrl_c_again_says_how_to_start_the_panel(monkeypatch):
    monkeypatch.setattr(mpremote, "run", lambda *_, **options: press_ctrl_c())
    assert f"`mpremote connect {PORT} reset`" in run("--board", "panel16", fails=True).stderr


def test_ctrl_c_during_the_trial_leaves_the_board_to_finish(pico, monkeypatch):
    write_files(pico.folder, INSTALLED)
    monkeypatch.setattr(flash, "SerialLink", press_ctrl_c)
    assert "all is written" in run("--board", "panel16", fails=True).stderr
    assert pico.running


def test_a_computer_without_mpy_cross_sends_the_source(pico, monkeypatch):
    monkeypatch.setitem(sys.modules, "mpy_cross", None)
    monkeypatch.setattr(slot, "_compile", slot._compile.__wrapped__)  # past its cache
    assert "gets the source" in run("--board", "pingpong12").stderr
    assert pico.files == slot.fresh_install(slot.build_slot(PINGPONG))


@pytest.mark.parametrize("victim", ["slot_b/board.json", "lifeboard.slot.trial.new"])
def test_a_file_damaged_on_the_way_is_never_switched_to(pico, victim):
    write_files(pico.folder, INSTALLED)
    pico.cable = lambda path, data: data[::-1] if path == victim else data
    assert f"{victim} was damaged" in run("--board", "panel16", fails=True).stderr
    assert pico.files.items() >= INSTALLED.items() and pico.running


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "arch"),
    [(4, "armv6m"), (7, "armv7emsp"), (10, "xtensawin"), (11, "rv32imc")],
)
def test_the_firmware_is_compiled_for_the_boards_architecture(pico, number, arch):
    pico.python._mpy = mpy(number) | 1 << 16  # with an architecture's flag, as on RISC-V
    run("--board", "pingpong12")
    assert in_slot("slot_a", pico.files) == slot.build_slot(PINGPONG, arch)
    pack = pico.files["slot_a/lifeboard/life.pack"]
    header = pack[int(re.search(rb"\nkernels/bytewise.mpy (\d{6})", pack)[1]) :]
    assert (header[:1], header[2] >> 2) == (b"M", number)


@pytest.mark.parametrize("other", [mpy(ARMV6M, 7), mpy(ARMV6M, 6, 2), mpy(15)])
def test_another_mpy_version_or_architecture_gets_source(pico, other):
    write_files(pico.folder, INSTALLED)
    pico.python._mpy = other
    assert "gets the source" in run().stderr
    assert in_slot("slot_b", pico.files) == slot.build_slot(PINGPONG)


@pytest.mark.parametrize(
    ("python", "words"),
    [
        ({"_machine": "Generic ESP32 module with ESP32"}, "Give --chip esp32 if"),
        ({"_machine": "Generic ESP32S3 module with ESP32S3"}, "Give --chip esp32-s3 if"),
        ({"_machine": "Generic ESP32S2 module with ESP32S2"}, "does not support"),
        ({"_machine": "ESP32C6 module with ESP32C6"}, "does not support"),
        ({"_machine": "ESP module with ESP8266"}, "does not support"),
        ({"version": (1, 22, 2)}, "1.22.2, and Lifeboard needs 1.23 or later. With the"),
        ({"_mpy": mpy(0)}, "without native code"),
    ],
)
def test_a_board_that_cannot_run_it_is_left_as_it_was(pico, python, words):
    write_files(pico.folder, {"main.py": b"theirs"})
    vars(pico.python).update(python)
    assert words in run("--board", "pingpong12", fails=True).stderr
    assert pico.files == {"main.py": b"theirs"} and pico.running


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "no description yet"),
        (INSTALLED | {"slot_a/board.json": b"{\xff"}, "is damaged"),
        (INSTALLED | {"slot_a/board.json": b"[]"}, "is damaged"),
        (INSTALLED | {"slot_a/board.json": json.dumps({"format": 1}).encode()}, "chip"),
    ],
)
def test_a_board_with_no_usable_description_needs_one(pico, files, words):
    write_files(pico.folder, files)
    said = run(fails=True).stderr
    assert words in said and "--board" in said
    assert pico.files == files and pico.running


@pytest.mark.parametrize("path", ["slot_a", "slot_a/notes.txt"])
def test_a_strangers_files_under_a_slots_name_are_not_removed(pico, path):
    write_files(pico.folder, {path: b"theirs"})
    assert "something else has it" in run("--board", "pingpong12", fails=True).stderr
    assert pico.files == {path: b"theirs"}


def test_too_little_disk_is_refused_before_any_write(pico):
    write_files(pico.folder, INSTALLED)
    pico.free_blocks = 20
    assert "has 80 KB free" in run("--board", "panel16", fails=True).stderr
    assert pico.files == INSTALLED and pico.running


def test_the_estimate_covers_littlefs_and_a_pico_w_has_room_to_update():
    disk = LittleFS(block_size=4096, block_count=212, read_size=32, prog_size=256, cache_size=1024)
    blank = Survey(block_bytes=4096, free_blocks=210)
    estimate = plan.blocks_needed(plan.make(blank, SLOT), blank)
    for path, data in INSTALLED.items():
        disk.makedirs("/" + path.rpartition("/")[0], exist_ok=True)
        with disk.open(path, "wb") as file:
            file.write(data)
    patterns = 32  # a block each
    assert disk.used_block_count - 2 <= estimate <= 212 - disk.used_block_count - patterns


@pytest.mark.parametrize(
    ("status", "words"),
    [
        ({"slot": "slot_b"}, "answers from slot_b"),
        ({"version": "0.0"}, "but 0.0 answers"),
        ({"state": "safe mode", "notices": ["Clear was held."]}, "safe mode. Clear was held."),
        ({"state": "safe mode", "last_fault": "OSError"}, "last fault is:\nOSError"),
    ],
)
def test_success_needs_the_new_firmware_to_be_running(pico, status, words):
    pico.status |= status
    assert words in run("--board", "pingpong12", fails=True).stderr


@pytest.mark.parametrize(
    ("preset", "words"),
    [("esp32-12", "--allow-erase"), ("pingpong12", "hold BOOTSEL")],
)
def test_a_board_with_no_micropython_is_told_how_to_get_it(monkeypatch, preset, words):
    def silence(*arguments, **options):
        raise mpremote.NoPromptError("No prompt.")

    monkeypatch.setattr(mpremote, "run", silence)
    assert words in run("--board", preset, fails=True).stderr


@pytest.mark.parametrize(
    ("machine", "chip"),
    [
        ("Raspberry Pi Pico2 with RP2350", "pico2"),
        ("Raspberry Pi Pico 2 W with RP2350-RISCV", "pico2-w"),
        ("Waveshare RP2040-Zero with RP2040", "rp2040"),
        ("Pimoroni Pico Plus 2 W with RP2350", "pico2-w"),
        ("Generic ESP32S3 module with Octal-SPIRAM with ESP32-S3", "esp32-s3"),
        ("Generic ESP32 module with ESP32-D2WD", "esp32"),
        ("Generic ESP32 module with SPIRAM with ESP32", "esp32"),
        ("LOLIN_C3_MINI with ESP32-C3FH4", None),
        ("linux", None),
    ],
)
def test_chips_are_known_by_micropythons_names(machine, chip):
    assert target.chip_named(machine) == chip


def described(tmp_path, chip, pin):
    path = tmp_path / "mine.toml"
    path.write_text(
        f'format = 1\nchip = "{chip}"\n[grid]\nwidth = 8\nheight = 8\n[leds]\npins = [{pin}]\n'
    )
    return path


@pytest.mark.parametrize(
    ("machine", "chip", "pin", "warning"),
    [
        ("Waveshare RP2040-Zero with RP2040", "rp2040", 29, None),
        ("Raspberry Pi Pico with RP2040", "rp2040", 15, None),
        ("Raspberry Pi Pico with RP2040", "rp2040", 29, "If it really is a Pico"),
        ("Generic ESP32 module with ESP32", "esp32", 2, "GPIO 2 is a strapping pin"),
        ("Generic ESP32S3 module with ESP32-S3", "esp32-s3", 48, None),
    ],
)
def test_other_boards_are_flashed_and_updated_as_described(
    pico, tmp_path, machine, chip, pin, warning
):
    pico.python._machine = machine
    for said in (run("--board", described(tmp_path, chip, pin)).stderr, run().stderr):
        assert said.count("Warning") == bool(warning) and (warning or "") in said
    stored = json.loads(pico.files["slot_a/board.json"])
    assert (stored["chip"], stored["leds"]["pins"]) == (chip, [pin])


def test_a_pico_ws_radio_pins_are_never_driven(pico, tmp_path):
    pico.python._machine = "Raspberry Pi Pico W with RP2040"
    said = run("--board", described(tmp_path, "rp2040", 29), fails=True).stderr
    assert "GPIO 29 is not a usable" in said and not pico.files


@pytest.mark.parametrize(
    ("machine", "megabytes"), [("Pico with RP2040", 1), ("Pico2 with RP2350", 2)]
)
def test_a_picos_micropython_on_a_smaller_flash_is_given_no_files(pico, machine, megabytes):
    pico.python._machine, pico.registers.flash_mb = f"Raspberry Pi {machine}", megabytes
    assert f"has {megabytes} MB of flash" in run("--board", "panel16", fails=True).stderr
    assert not pico.files
    pico.registers.flash_mb *= 2
    run("--board", "panel16")


def test_an_unknown_chip_is_named_as_not_supported():
    assert "esp8266 is not supported" in run("--chip", "esp8266", fails=True).stderr

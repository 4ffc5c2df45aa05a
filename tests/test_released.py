"""What docs/public.md promises. Add to the names and samples here, but never edit or remove one.

The other samples are opened by firmware/config/test_store.py, host_tools/cli/test_backup.py and
host_tools/device/test_updates.py.
"""

import inspect
import json
import shutil

import pytest
from click.testing import CliRunner

import lifeboard_tools.sim
from lifeboard.board.chips import CHIPS
from lifeboard.config import settings
from lifeboard_tools import boards
from lifeboard_tools.cli import main
from lifeboard_tools.patterns import library
from lifeboard_tools.sim import Simulator
from support import DATA, answer, ask, flip, lit

STORED = DATA / "stored-1"

COMMANDS = {
    "backup": "--port",
    "bench": "--port",
    "boards": "--from-wled",
    "calibrate": "--board --port",
    "convert": "--format=cells,rle,json --list",
    "doctor": "--port",
    "evolve": """--generations --size --edges=torus,plane,klein,cross,infinite --rule --uf2
        --engine=cpython,micropython,rp2040 --format=cells,rle,json""",
    "flash": "--board --port --chip --uf2 --allow-erase",
    "game": "",
    "get": "--format=cells,rle,json --port",
    "image": "--board --chip --uf2 --backup --out",
    "kit": "--board --out --pcb",
    "patterns": "--delete --port",
    "restore": "--port --chip --uf2 --allow-erase",
    "run": """--board --to --switches-from --pattern --seconds --data --listen --no-browser
        --http-port --serial""",
    "send": "--save --name --port",
    "set": "--port",
    "setup": "--port --out",
    "sim": """--board --engine=cpython,micropython,rp2040 --uf2 --seed --terminal --headless
        --switches --mode-file --generations --format=cells,rle,json --serial --blank --record
        --port --no-browser --http-port --listen""",
    "status": "--format=text,json --port",
}
PRESETS = """breadboard8 esp32-12 honeycomb maxfield12 panel16 pingpong12 wall1920 panel32 panel32x8
    tiled12 tiled4"""
LIBRARY = """block beehive loaf eater blinker toad beacon clock pulsar mold octagon-2 unix
    figure-eight galaxy tumbler pentadecathlon queen-bee-shuttle glider lwss mwss hwss
    loafer copperhead gosper-gun century herschel diehard b-heptomino pi-heptomino
    thunderbird r-pentomino acorn"""
CHIP_NAMES = "pico pico-w pico2 pico2-w esp32 esp32-psram rp2040 rp2350 esp32-s3"
# The samples hold every description key and setting, but only one value of each.
CHOICES = {
    "palette": "aurora ember lagoon orchid",
    "edges": "torus plane klein cross infinite",
    "window": "fixed follow",
    "boids_switches": "obstacles goals",
    "life3d_view": "depth slice",
    "domineering_field": "4x4 panel",
}
REQUESTS = """help status get set stored send save more patterns pattern delete description
    picture switches flip press selftest light raw leave cells relay"""
STATUS = """version slot state name chip width height shape budget_ma mode chattering fps
    current_ma heap_free last_fault notices limit_percent"""
MODE_STATUS = {
    "life": """generation population rule edges paused show outcome period lifespan
        tiles pool tiles_lost window""",
    "teach": "generation population predicting",
    "boids": "generation population rule paused switched_on",
    "life3d": "generation population rule edges paused show outcome period depth layer",
    "nim": "rule players moves turn winner show heaps",
    "domineering": "rule players moves turn winner show",
}
SIMULATOR = """width height time_ms leds raise_crashes close() flip(x,y,closed) press(control,ms)
    hold(control,held) turn(knob,position) advance(ms) next_frame() skip(ms) power_on()
    power_off() request(line) usb_write(data) usb_read()
    __init__(board,engine,seed,settings,powered,uf2,blank,wiring,mode_file)"""
FAULTS = """bounce(ms) slow_lines(us) stick(x,y,closed) remove_diode(x,y) reverse_diode(x,y)
    chatter(x,y,chattering) open_line(kind,line) swap_lines(kind,line,other) break_chain(led)
    stop_reading(stopped) crash() hang() fill_disk(full) cut_power_at_write(number)"""


def missing(released, present):
    return set(released.split()) - set(present)


def open_sample(start, sample):
    """Start a panel with a sample as its data folder, and check that its settings are in force."""
    sim = start(powered=False)
    shutil.copytree(STORED / sample, sim.internals.disk / "lifeboard.data")
    sim.power_on()
    stored = json.loads((STORED / sample / "settings").read_text())["settings"]
    assert answer(sim, "set").items() >= stored.items()
    return sim


def check_members(thing, released):
    for member in released.split():
        name, called, arguments = member.rstrip(")").partition("(")
        assert hasattr(thing, name)
        if called:
            old = arguments.split(",") if arguments else []
            now = inspect.signature(getattr(thing, name)).parameters
            assert list(now)[: len(old)] == old
            assert all(new.default is not new.empty for new in list(now.values())[len(old) :])


@pytest.mark.parametrize("command", COMMANDS)
def test_commands_keep_their_flags_and_choices(command):
    options = {name: option for option in main.commands[command].params for name in option.opts}
    for released in COMMANDS[command].split():
        flag, _, choices = released.partition("=")
        assert flag in options
        assert not choices or not missing(choices.replace(",", " "), options[flag].type.choices)


def test_presets_chips_library_patterns_and_the_settings_choices_remain():
    assert not missing(PRESETS, boards.presets())
    assert not missing(CHIP_NAMES, CHIPS)
    assert not missing(LIBRARY, library.NAMES)
    for name, choices in CHOICES.items():
        for choice in choices.split():
            assert settings.check(name, choice, settings.SAFE_SPEED) == choice


def test_the_link_keeps_its_requests_and_status_keys(simulate):
    sim = simulate(edges="infinite")
    assert not missing(REQUESTS, [line.split()[0] for line in ask(sim, "help")[0]])
    for mode, keys in MODE_STATUS.items():
        assert answer(sim, f"set mode={mode}") == {"mode": mode}
        assert not missing(f"{STATUS} {keys}", answer(sim, "status"))


def test_the_simulator_keeps_its_members_and_arguments(lifeboard, request):
    check_members(lifeboard_tools.sim, "Simulator Frame LifeboardError FirmwareError")
    assert issubclass(lifeboard_tools.sim.FirmwareError, lifeboard_tools.sim.LifeboardError)
    assert request.config.getoption("--lifeboard-engine")
    sim = lifeboard()
    check_members(sim, SIMULATOR)
    check_members(sim.faults, FAULTS)
    check_members(sim.leds, "time_ms data pixels cells current_ma")
    check_members(sim.request("status"), "lines values")


@pytest.mark.parametrize(
    ("file", "name", "budget_ma", "channels", "leds"),
    [  # Each cell's place in the chain is worked out from docs/boards.md.
        ("least.toml", "Lifeboard", 400, 3, {(2, 1): 21}),
        ("tiled.toml", "Tiled hall", 2000, 4, {(1, 2): 5, (4, 3): 25}),
        ("mapped.toml", "Mapped desk", 400, 3, {(0, 0): 8, (1, 2): 10}),
        ("shaped.toml", "Shaped sign", 800, 3, {(1, 0): 0, (0, 1): 3}),
        ("arcade.toml", "Arcade table", 400, 3, {(0, 1): 7}),
    ],
)
def test_descriptions_mean_what_they_did(start, file, name, budget_ma, channels, leds):
    sim = start(STORED / "descriptions" / file)
    for x, y in leds:
        if file in ("least.toml", "shaped.toml"):  # which have no switches
            answer(sim, f"flip {x} {y}")
        else:
            sim.flip(x, y)
    data = sim.advance(100)[-1].data
    assert {at // channels for at, byte in enumerate(data) if byte} == set(leds.values())
    status = answer(sim, "status")
    assert (status["name"], status["budget_ma"], status["notices"]) == (name, budget_ma, [])


def test_a_kits_sizes_mean_what_they_did():
    sizes = boards.load(STORED / "descriptions/arcade.toml").sizes
    assert (sizes.pitch_mm, sizes.switch, sizes.hole_mm) == (40, "arcade", 24)


def test_every_setting_and_kind_of_pattern_opens_whole(start):
    sim = open_sample(start, "full")
    assert ask(sim, "patterns")[0] == ["any-rule 3x1 -", "brain 4x2 /2/3"]
    assert ask(sim, "pattern brain")[0] == ["AB$2.BA!"]
    assert ask(sim, "pattern any-rule")[0] == ["3o!"]
    assert answer(sim, "status")["notices"] == []


@pytest.mark.parametrize("style", ["cells", "rle", "json"])
@pytest.mark.parametrize(
    ("name", "rows"), [("glider", [".o.", "..o", "ooo"]), ("brain", ["1200", "0021"])]
)
def test_printed_patterns_read_back(name, rows, style):
    file = STORED / "printed" / f"{name}.{style}"
    report = json.loads(CliRunner().invoke(main, ["convert", str(file), "--format", "json"]).stdout)
    assert report["rows"] == rows
    assert not missing("width height rule generation population", report)


def test_an_owners_mode_has_the_whole_interface(engine):
    board, mode = STORED / "descriptions/tiled.toml", STORED / "modes/probe.py"
    with Simulator(board, engine=engine, mode_file=mode) as sim:
        assert lit(flip(sim, {(4, 3)})[-1]) == {(4, 3)}
        red, green, blue = sim.leds.pixels[3][4]
        assert red > green == blue == 0
        sim.press("step")
        answer(sim, "set speed=2")
        answer(sim, "set reset_s=1")
        sim.advance(1500)
        status = answer(sim, "status")
        assert status["heard"] == [
            ["touch", 4, 3, True],
            ["control", "step"],
            ["configure", "speed", 2],
            ["configure", "reset_s", 1],
            ["control", "idle"],
        ]
        assert (status["panel"], status["reach"]) == ([8, 4, True, False], [1, 2, 4, 2])
        assert (set(status["dice"]), status["steps_per_100_s"]) == ({0, 1, 2}, 200)
        _, elapsed_ms, untouched_ms = status["clocks_ms"]
        assert 1500 <= untouched_ms < elapsed_ms <= sim.time_ms


@pytest.mark.parametrize("control", ["rule", "random"], ids=["bytes", "str"])
def test_an_owners_mode_can_spell_a_name(control):
    with Simulator(mode_file=STORED / "modes/probe.py") as sim:
        assert not lit(sim.leds)
        sim.press(control)
        assert any(map(lit, sim.advance(500)))


# For exhibits: the playlist, titles, seeds and sleep. host_tools/cli/test_backup_format_2.py opens
# the backup that holds them.

EXHIBIT_COMMANDS = {
    "get": "--seed",
    "playlist": "--port",
    "playlist add": "--saved --seconds --rule --caption --at --port",
    "playlist clear": "--port",
    "playlist move": "--port",
    "playlist order": "--port",
    "playlist remove": "--port",
    "press": "--port",
    "restore": "--data",
    "send": "--saved",
    "sleep": "--port",
    "wake": "--port",
}
EXHIBIT_CHOICES = {
    "drawing": "timed patient drop",
    "playlist_order": "listed shuffled",
    "boids_switches": "both",
    "palette": "ff8800,0040ff,800020",
}
EXHIBIT_REQUESTS = "sleep wake seed title titles playlist item modes mode choose recall"
EXHIBIT_STATUS = "after_hours asleep untouched_s uptime_s restarts touches stuck in_force playing"


@pytest.mark.parametrize("words", EXHIBIT_COMMANDS)
def test_an_exhibits_commands_keep_their_flags(words):
    command = main
    for word in words.split():
        command = command.commands[word]
    flags = [name for option in command.params for name in option.opts]
    assert not missing(EXHIBIT_COMMANDS[words], flags)


def test_an_exhibits_choices_requests_and_status_keys_remain(simulate):
    for name, choices in EXHIBIT_CHOICES.items():
        for choice in choices.split():
            assert settings.check(name, choice, settings.SAFE_SPEED) == choice
    sim = simulate()
    assert not missing(EXHIBIT_REQUESTS, [line.split()[0] for line in ask(sim, "help")[0]])
    status = answer(sim, "status")
    assert not missing(EXHIBIT_STATUS, status)
    assert not missing("speed brightness", status["in_force"])


def test_status_says_how_the_switches_are_scanned(simulate):
    scans = [answer(simulate(preset), "status")["scan"] for preset in ("pingpong12", "esp32-12")]
    assert scans == ["background", "foreground"]


def test_an_exhibits_settings_playlist_and_titled_pattern_open_whole(start):
    sim = open_sample(start, "exhibit")
    assert ask(sim, "playlist")[0] == [
        "library glider 20 - A GLIDER",
        "saved zoe-muller 45 - ZOE'S SEED!",
        "soup - 60 B36/S23",
        "mode life3d 30 5766",
        "mode boids 90 -",
    ]
    assert ask(sim, "titles")[0] == ["zoe-muller Zo%C3%AB%20M%C3%BCller"]
    assert ask(sim, "pattern zoe-muller")[0] == ["3o!"]
    status = answer(sim, "status")
    assert status["notices"] == [] and status["playing"] in range(5)


# For naming: the census, apgcodes, isotropic rules and families.

NAMING_LIBRARY = """boat ship tub pond long-boat ship-tie barge half-bakery mango long-barge
    aircraft-carrier paperclip long-ship integral-sign shillelagh boat-tie snake big-s bi-pond
    trans-boat-with-tail boat-tie-ship hat very-long-ship very-long-boat tub-with-tail
    mirrored-table dead-spark-coil canoe beehive-on-dock cis-mirrored-bun moose-antlers
    block-on-table block-on-dock scorpion beehive-with-tail twin-hat loop long-snake fourteener
    cis-mirrored-bookend cis-boat-with-tail cis-rotated-bookend"""
NAMING_CHOICES = {"naming": "off quiet spell", "teach_rule": "conway current"}


def printed(*words):
    return CliRunner().invoke(main, words).stdout


def test_the_census_and_apgcodes_print_what_they_did():
    report = json.loads(printed("census", "glider", "--generations", "4", "--format", "json"))
    glider = {"apgcode": "xq4_153", "name": "glider", "period": 4, "speed": "c/4", "count": 1}
    assert report["generation"] == 4
    assert [found.items() >= glider.items() for found in report["objects"]] == [True]
    assert printed("convert", "lightweight spaceship", "--format", "apgcode") == "xq4_6frc\n"


def test_the_library_keeps_the_names_that_came_with_the_census():
    assert not missing(NAMING_LIBRARY, library.NAMES)


def test_namings_choices_request_and_status_keys_remain(simulate):
    for name, choices in NAMING_CHOICES.items():
        for choice in choices.split():
            assert settings.check(name, choice, settings.SAFE_SPEED) == choice
    sim = simulate()
    assert not missing("objects census", answer(sim, "status"))
    assert not missing("objects generation", ask(sim, "objects")[1])


def test_namings_settings_and_a_pattern_with_families_open_whole(start):
    sim = open_sample(start, "naming")
    assert ask(sim, "patterns")[0] == ["rivals 6x2 QuadLife"]
    assert ask(sim, "pattern rivals")[0] == ["AB2.CD$AB2.CD!"]
    assert answer(sim, "status")["notices"] == []

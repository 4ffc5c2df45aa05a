"""What docs/public.md promises. Add to the names and samples here, but never edit or remove one.

Where a test compares whole sets, a new name fails it too, until it is listed here as public.

The other samples are opened by firmware/config/test_store.py, host_tools/cli/test_backup.py,
host_tools/cli/test_backup_format_2.py and host_tools/device/test_updates.py. The states of a board
in trouble are held by firmware/startup/test_staying_up.py and firmware/naming/test_room.py, the
mirror's variable by host_tools/device/test_bootsel.py, and the keys that the page takes from an own
mode by host_tools/web/test_modes.py.
"""

import inspect
import json
import shutil
import tomllib

import click
import pytest
from click.testing import CliRunner

import lifeboard_tools.sim
from lifeboard.board import leds, switches
from lifeboard.board.chips import CHIPS
from lifeboard.config import settings
from lifeboard.life import rules
from lifeboard_tools import boards, switch_boards
from lifeboard_tools.cli import main
from lifeboard_tools.controllers import addresses
from lifeboard_tools.device import backup, restore
from lifeboard_tools.device.client import Client
from lifeboard_tools.patterns import library
from lifeboard_tools.sim import LifeboardError, Simulator
from support import DATA, answer, ask, board, flip, lit
from support.receivers import Ddp
from support.relay import Listener
from support.run_command import running

STORED = DATA / "stored-1"
WALL_BACKUP = DATA / "backup-format-2-wall.json"

# Each command's flags, with their choices. Its arguments are 1, or ? if optional, or * if many.
ENGINES = "--engine=cpython,micropython,rp2040"
COMMANDS = {
    "": "--version",
    "backup": "1 --port",
    "bench": "--port",
    "boards": "? --from-wled",
    "calibrate": "--board --port",
    "census": "1 --generations --format=text,json",
    "convert": "? --format=cells,rle,json,apgcode --list",
    "doctor": "--port",
    "evolve": f"""1 --generations --size --edges=torus,plane,klein,cross,infinite --rule --uf2
        {ENGINES} --format=cells,rle,json""",
    "flash": "--board --port --chip --uf2 --allow-erase",
    "game": "*",
    "get": "--format=cells,rle,json,apgcode --seed --port",
    "image": "--board --chip --uf2 --backup --out",
    "kit": "--board --out --pcb",
    "patterns": "--delete --port",
    "playlist": "--port",
    "playlist add": "1 --saved --seconds --rule --caption --at --port",
    "playlist clear": "--port",
    "playlist move": "1 1 --port",
    "playlist order": "1=listed,shuffled --port",
    "playlist remove": "* --port",
    "press": "1=run,step,back,restart,clear,random,rule,mode,next --port",
    "restore": "1 --port --chip --uf2 --allow-erase --data",
    "run": """--board --to --switches-from --pattern --seconds --data --listen --no-browser
        --http-port --serial""",
    "send": "1 --saved --save --name --port",
    "set": "* --port",
    "setup": "--port --out",
    "sim": f"""--board {ENGINES} --uf2 --seed --terminal --headless
        --switches --mode-file --generations --format=cells,rle,json --serial --blank --record
        --port --no-browser --http-port --listen""",
    "sleep": "--port",
    "status": "--format=text,json --port",
    "wake": "--port",
}
PRESETS = """breadboard8 esp32-12 honeycomb maxfield12 panel16 pingpong12 wall1920 panel32 panel32x8
    tiled12 tiled4"""
LIBRARY = """block beehive loaf eater blinker toad beacon clock pulsar mold octagon-2 unix
    figure-eight galaxy tumbler pentadecathlon queen-bee-shuttle glider lwss mwss hwss
    loafer copperhead gosper-gun century herschel diehard b-heptomino pi-heptomino
    thunderbird r-pentomino acorn"""
OBJECTS = """boat ship tub pond long-boat ship-tie barge half-bakery mango long-barge
    aircraft-carrier paperclip long-ship integral-sign shillelagh boat-tie snake big-s bi-pond
    trans-boat-with-tail boat-tie-ship hat very-long-ship very-long-boat tub-with-tail
    mirrored-table dead-spark-coil canoe beehive-on-dock cis-mirrored-bun moose-antlers
    block-on-table block-on-dock scorpion beehive-with-tail twin-hat loop long-snake fourteener
    cis-mirrored-bookend cis-boat-with-tail cis-rotated-bookend"""
OTHER_NAMES = {
    "eater": "eater 1, fishhook",
    "octagon-2": "octagon II",
    "figure-eight": "figure 8",
    "galaxy": "Kok's galaxy",
    "mold": "mould",
    "queen-bee-shuttle": "cis-queen bee shuttle",
    "lwss": "lightweight spaceship",
    "mwss": "middleweight spaceship",
    "hwss": "heavyweight spaceship",
    "gosper-gun": "Gosper glider gun, Gosper's glider gun, glider gun",
    "aircraft-carrier": "carrier",
    "half-bakery": "bi-loaf, bi-loaf 1",
    "integral-sign": "integral",
    "boat-tie-ship": "ship tie boat",
    "very-long-boat": "long long boat",
    "very-long-ship": "long long ship",
    "mirrored-table": "table on table",
    "beehive-on-dock": "beehive and dock",
    "block-on-dock": "block and dock",
    "cis-mirrored-bun": "cis-mirrored R-bee",
    "cis-mirrored-bookend": "bookends",
    "long-snake": "python",
}
# The names and other spellings of each rule, by the spelling that is reported and stored.
RULES = {
    "B3/S23": "Life, Conway, Conway's Life, B3/S2aceikn3",
    "B36/S23": "HighLife, b36s23, S23/B36, 23/36",
    "B2/S": "Seeds",
    "B3678/S34678": "Day & Night, Day and Night",
    "/2/3": "Brian's Brain",
    "345/2/4": "Star Wars, B2/S345/C4, B2/S345/4, g4b2s345",
    "B2/S34H": "Hex Life",
    "12/2/4H": "12/2/4h",
    "B13/S012V": "b13s012v",
    "B36/S125": "2x2",
    "B34/S34": "34 Life",
    "B357/S1358": "Amoeba",
    "B4678/S35678": "Anneal",
    "B0123478/S01234678": "AntiLife",
    "B3/S45678": "Coral",
    "B35678/S5678": "Diamoeba",
    "B37/S23": "DryLife",
    "B3/S012345678": "Flakes, Life without Death",
    "12/34/3": "Frogs",
    "B1/S1": "Gnarl",
    "B38/S238": "HoneyLife",
    "B3/S12345": "Maze",
    "B3/S1234": "Mazectric",
    "B368/S245": "Morley, Move",
    "B1357/S1357": "Replicator",
    "B3/S2-i34q": "tlife, b3s2-i34q, 2-i34q/3",
    "2-i34q/3/4": "B3/S2-i34q/C4",
    "B2-a/S12": "Just Friends",
    "Immigration": "immigration",
    "QuadLife": "quadlife",
}
CHIP_NAMES = "pico pico-w pico2 pico2-w esp32 esp32-psram rp2040 rp2350 esp32-s3"
MODES = "life teach boids life3d nim domineering"
CONTROLS = "run step back restart clear random rule mode next"
# Each setting's default, and then its choices or the ends of its range, all as they are typed.
SETTINGS = {
    "speed": "3 0.25 60",
    "brightness": "50 5 100",
    "dimmer": "100 5",
    "palette": "aurora ember lagoon orchid ff8800,0040ff,800020",
    "fade": "90 0 100",
    "rule": " ".join(RULES),
    "rules": "B3/S23,B36/S23,B3678/S34678,B2/S,B3/S12345 " + ",".join(list(RULES)[-12:]),
    "edges": "torus plane klein cross infinite",
    "window": "fixed follow",
    "mode": f"{MODES} rain.py",
    "modes": ",".join(MODES.split()) + " " + ",".join(f"own{n}.py" for n in range(20)),
    "teach_rule": "conway current",
    "naming": "quiet off spell",
    "drawing": "timed patient drop",
    "hold_ms": "2000 0 600000",
    "pause_at": "0 1000000",
    "locked": f" {CONTROLS} speed brightness",  # the default is the empty list
    "give_way_s": "120 0 86400",
    "empty_s": "0 86400",
    "undim_s": "0 86400",
    "reset_s": "600 0 86400",
    "sleep_s": "0 86400",
    "show_generations": "500 0 1000000",
    "playlist_order": "listed shuffled",
    "boids_count": "0 64",
    "boids_switches": "obstacles goals both",
    "boids_separation": "100 0 400",
    "boids_alignment": "100 0 400",
    "boids_cohesion": "100 0 400",
    "boids_avoidance": "100 0 400",
    "boids_seeking": "100 0 400",
    "life3d_rule": "4555 10,21,10,21",
    "life3d_view": "depth slice",
    "players": "1 2",
    "domineering_field": "4x4 panel",
}
# The sample descriptions hold every key, but not every value. These suit pingpong12.
DESCRIPTION_VALUES = {
    "leds.type": ["ws2812b", "ws2812", "ws2811", "ws2813", "ws2815", "sk6812", "neopixel"],
    "leds.start": ["top-left", "top-right", "bottom-left", "bottom-right"],
    "leds.direction": ["rows", "columns"],
    "power.volts": [5, 12, 24],
    "switches.inverted": [True, [[11, 11]]],
    "switches.controls": [CONTROLS.split()],
    "switches.height": [0, 12],
    "kit.switch": ["toggle"],
    "kit.pitch_mm": [25, 100],
}
# The side of the largest square RGB grid that each chip takes.
LARGEST = {"pico": 73, "pico-w": 49, "pico2": 133, "pico2-w": 123, "rp2040": 73, "rp2350": 133}
LARGEST |= {"esp32": 40, "esp32-psram": 256, "esp32-s3": 49}
REQUESTS = """help status get set stored send save more patterns pattern delete description
    picture switches flip press selftest light raw leave cells relay
    sleep wake seed title titles playlist item modes mode choose recall objects"""
GRID_KEYS = "width height rule generation population"
# Every form of each request, in an order that works, with its first data line and its keys.
# A first line of ... may be anything, and None means that there are no lines.
DIALOGUE = [
    ("set speed=2 locked=", None, "speed locked"),
    ("set speed=default", None, "speed"),
    ("stored", None, "locked"),
    ("send 2x2 B3/S23 2o$", None, "more"),
    ("more 2o!", None, ""),
    ("get", "............", GRID_KEYS),
    ("cells", ..., GRID_KEYS),
    ("seed", ..., GRID_KEYS),
    ("picture", ..., "palette fade_ms"),
    ("save row 3x1 - 3o", None, "more"),
    ("title A%20row", None, ""),
    ("more !", None, ""),
    ("patterns", "row 3x1 -", ""),
    ("titles", "row A%20row", ""),
    ("pattern row", "3o!", "width height rule"),
    ("playlist new", None, ""),
    ("item saved row 2 B36/S23 A ROW", None, ""),
    ("item library glider 86400", None, ""),
    ("item soup - 5 -", None, ""),
    ("item mode life3d 5 5766", None, ""),
    ("playlist save", None, ""),
    ("playlist", "saved row 2 B36/S23 A ROW", ""),
    ("delete row", None, ""),
    ("modes", "probe.py", ""),
    ("mode probe.py", ..., ""),
    ("description", ..., ""),
    ("choose mode life", None, ""),
    ("choose rule HighLife", None, ""),
    ("flip 0 0", None, ""),
    ("switches", "o...........", ""),
    ("recall", None, ""),
    ("recall levers", None, ""),
    ("sleep", None, ""),
    ("wake", None, ""),
    ("press run", None, ""),
    ("selftest", None, ""),
    ("light 0=1 2-5=3", None, ""),
    ("light + 1=2", None, ""),
    ("raw", "............", "controls chattering"),
    ("leave", None, ""),
]
STATUS = """version slot state name chip width height shape budget_ma mode chattering fps
    current_ma heap_free last_fault notices limit_percent scan
    after_hours asleep untouched_s uptime_s restarts touches stuck in_force playing"""
MODE_STATUS = {
    "life": """generation population rule edges paused show outcome period lifespan
        tiles pool tiles_lost window objects census""",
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


def printed(*words):
    result = CliRunner().invoke(main, [str(word) for word in words])
    assert result.exit_code == 0, result.output
    return result.stdout


def commands(command=main, words=""):
    """Each command and subcommand, with the words that call it."""
    yield words, command
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{words} {name}".strip())


def spelt(parameter):
    """A flag or an argument, as in COMMANDS."""
    name = " ".join(parameter.opts)
    if isinstance(parameter, click.Argument):
        name = "*" if parameter.nargs < 0 else "1" if parameter.required else "?"
    choices = getattr(parameter.type, "choices", None)
    return f"{name}={','.join(choices)}" if choices else name


def dotted_keys(values, prefix=""):
    for key, value in values.items():
        if isinstance(value, dict):
            yield from dotted_keys(value, f"{prefix}{key}.")
        yield prefix + key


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


# Names


def test_commands_keep_their_arguments_flags_and_choices():
    present = {words: sorted(map(spelt, command.params)) for words, command in commands()}
    assert present == {words: sorted(flags.split()) for words, flags in COMMANDS.items()}


@pytest.mark.parametrize("words", [["convert", "no-such"], ["convert", "--no-such"]])
def test_a_failure_exits_non_zero_and_prints_only_to_stderr(words):
    result = CliRunner().invoke(main, words)
    assert result.exit_code != 0 and result.stderr and not result.stdout
    assert "--format" in printed("convert", "-h")


def test_the_variable_names_the_emulators_image(monkeypatch, tmp_path):
    pytest.importorskip("rp2040py")
    monkeypatch.setenv("LIFEBOARD_UF2", str(tmp_path / "absent.uf2"))
    with pytest.raises(LifeboardError, match="absent.uf2"):
        Simulator(engine="rp2040")


def test_presets_chips_and_library_patterns_keep_their_names():
    assert set(boards.presets()) == set(PRESETS.split())
    assert set(CHIPS) == set(CHIP_NAMES.split())
    assert set(library.ON_BOARD) == set(LIBRARY.split())
    assert set(library.NAMES) == set(f"{LIBRARY} {OBJECTS}".split())
    for name, others in OTHER_NAMES.items():
        assert {library.name_of(other) for other in others.split(", ")} == {name}


def test_rules_keep_their_names_and_spellings():
    for rule, others in RULES.items():
        assert {rules.parse(other).name for other in others.split(", ")} == {rule}
    listed = {other.lower() for others in RULES.values() for other in others.split(", ")}
    assert {name.lower() for name, _ in rules.spelling.common_names()} <= listed


def test_settings_keep_their_defaults_and_values():
    def typed(value):
        return ",".join(value) if isinstance(value, list | tuple) else str(value)

    defaults = {name: typed(value) for name, value in settings.defaults().items()}
    assert defaults == {name: values.split(" ")[0] for name, values in SETTINGS.items()}
    for name, values in SETTINGS.items():
        for value in values.split(" "):
            assert typed(settings.parse(f"{name}={value}", 60)[1]) == value


def test_descriptions_keep_their_values():
    for key, values in DESCRIPTION_VALUES.items():
        section, name = key.split(".")
        for value in values:
            boards.Description.of(board(**{section: {name: value}}))
    for switch in ("button", "tactile", "arcade"):
        values = board("breadboard8", kit={"switch": switch})
        assert boards.Description.of(values).sizes.switch == switch


@pytest.mark.parametrize("chip", CHIP_NAMES.split())
def test_each_chip_takes_as_large_a_grid_as_it_did(chip):
    grid = {"width": LARGEST[chip], "height": LARGEST[chip]}
    values = {"format": 1, "chip": chip, "grid": grid, "leds": {"pins": [13]}}
    boards.Description.of(values | {"power": {"supply_ma": 2_000_000}})


@pytest.mark.parametrize(
    ("url", "meaning"),
    [
        ("wled://wled.local", {"host": "wled.local", "port": 80, "pixel_port": 4048}),
        ("wled://127.0.0.1:81?ddp_port=9", {"port": 81, "pixel_port": 9}),
        ("ddp://127.0.0.1?leds=100000", {"pixel_port": 4048, "leds": 100_000}),
        ("ddp://[::1]:9", {"host": "::1", "pixel_port": 9, "leds": None}),
        ("sacn://127.0.0.1", {"pixel_port": 5568, "universe": 1}),
        ("sacn://127.0.0.1:9?universe=63999&leds=1", {"universe": 63_999, "leds": 1}),
    ],
)
def test_controllers_addresses_mean_what_they_did(url, meaning):
    (address,) = addresses.parse([url])  # which sends nothing
    assert address.scheme == url.partition(":")[0]
    assert {key: getattr(address, key) for key in meaning} == meaning


def test_a_board_of_switches_is_placed_as_it_was():
    placed = switch_boards.parse(["loop://@12,3"])
    assert [(one.port, one.x, one.y) for one in placed] == [("loop://", 12, 3)]


def test_the_census_apgcodes_and_games_print_what_they_did():
    report = json.loads(printed("census", "glider", "--generations", "4", "--format", "json"))
    glider = {"apgcode": "xq4_153", "name": "glider", "period": 4, "speed": "c/4", "count": 1}
    assert report == {"generation": 4, "objects": [glider]}
    assert printed("convert", "lightweight spaceship", "--format", "apgcode") == "xq4_6frc\n"
    assert printed("game", "{0|1}").splitlines()[0] == "1/2"


# The link


@pytest.mark.slow
def test_each_request_keeps_its_forms_and_the_keys_of_its_reply():
    with Simulator(mode_file=STORED / "modes/probe.py") as sim:
        assert {line.split()[0] for line in sim.request("help").lines} == set(REQUESTS.split())
        for request, first_line, keys in DIALOGUE:
            reply = sim.request(request)
            assert set(reply.values) == set(keys.split()), request
            if request == "raw":
                assert sim.request("status").values["state"] == "self-test"
            if first_line is ...:
                assert reply.lines, request
            else:
                assert reply.lines[:1] == ([first_line] if first_line else []), request


def test_status_keeps_its_keys_in_each_mode(simulate):
    sim = simulate(edges="infinite")
    assert set(answer(sim, "status")["in_force"]) == {"speed", "brightness"}
    for mode in MODES.split():
        assert answer(sim, f"set mode={mode}") == {"mode": mode}
        assert not missing(f"{STATUS} {MODE_STATUS[mode]}", answer(sim, "status"))


def test_status_says_how_the_switches_are_scanned(simulate):
    scans = [answer(simulate(preset), "status")["scan"] for preset in ("pingpong12", "esp32-12")]
    assert scans == ["background", "foreground"]


@pytest.mark.slow
def test_the_link_gives_objects_or_the_reason_for_none(simulate):
    sim = simulate(hold_ms=0)

    def census(*requests):
        for request in requests:
            sim.request(request)
        for _ in range(50):
            if (verdict := answer(sim, "status")["census"]) != "working":
                return verdict
            sim.advance(20)

    assert census("send 2x2 2o$2o!") == "known"
    block = {"apgcode": "xs4_33", "name": "block", "period": 1, "speed": None, "count": 1}
    lines, values = ask(sim, "objects")
    assert values == {"generation": 0, "objects": [block]}
    assert [sorted(line.split()) for line in lines] == [["5,5", "5,6", "6,5", "6,6", "xs4_33"]]
    assert census("send 3x3 b2o$2o$bo!") == "changing"
    assert census("send 12x12 " + "12o$" * 11 + "!") == "too large"
    assert census("send 2x2 /2/3 2o!") == "unsupported"
    assert census("set naming=off") == "off"


@pytest.mark.parametrize(
    ("edges", "rle", "outcome"),
    [
        ("torus", "o!", "extinct"),
        ("torus", "2o$2o!", "still"),
        ("torus", "3o!", "cycle"),
        ("infinite", "bo$2bo$3o!", "settled"),
    ],
)
@pytest.mark.slow
def test_status_names_each_outcome_as_it_did(simulate, edges, rle, outcome):
    sim = simulate(board(grid={"width": 8, "height": 5}), edges=edges, hold_ms=0, speed=6)
    sim.request(f"send 3x3 {rle}")
    assert answer(sim, "status")["outcome"] == "running"
    sim.request("press run")
    for _ in range(60):
        sim.advance(500)
        if (named := answer(sim, "status")["outcome"]) != "running":
            break
    assert named == outcome


def test_the_relay_reports_what_it_did(simulate):
    sim = simulate()
    listener = Listener(sim)
    reports = [report.split()[0] for report in listener.begin()]
    assert (reports[0], reports[-1]) == ("begin", "ready") and "speed" in reports
    sim.flip(3, 4)
    listener.await_report("3,4 1")
    sim.hold("run")
    listener.await_report("run 1")
    assert listener.hear(1100) == [] and listener.idles
    assert answer(sim, "status")["state"] == "relay"


# The Python API


def test_the_simulator_keeps_its_members_and_arguments(lifeboard, request):
    exports = "Simulator Frame LifeboardError FirmwareError"
    assert set(lifeboard_tools.sim.__all__) == set(exports.split())
    check_members(lifeboard_tools.sim, exports)
    assert issubclass(lifeboard_tools.sim.FirmwareError, lifeboard_tools.sim.LifeboardError)
    assert request.config.getoption("--lifeboard-engine")
    sim = lifeboard()
    check_members(sim, SIMULATOR)
    check_members(sim.faults, FAULTS)
    check_members(sim.leds, "time_ms data pixels cells current_ma")
    check_members(sim.request("status"), "lines values")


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


# Stored formats


@pytest.mark.parametrize(
    ("file", "name", "budget_ma", "channels", "places"),
    [  # Each cell's place in the chain is worked out from docs/boards.md.
        ("least.toml", "Lifeboard", 400, 3, {(2, 1): 21}),
        ("tiled.toml", "Tiled hall", 2000, 4, {(1, 2): 5, (4, 3): 25}),
        ("mapped.toml", "Mapped desk", 400, 3, {(0, 0): 8, (1, 2): 10}),
        ("shaped.toml", "Shaped sign", 800, 3, {(1, 0): 0, (0, 1): 3}),
        ("arcade.toml", "Arcade table", 400, 3, {(0, 1): 7}),
        ("from-wled.toml", "Lifeboard", 400, 3, {(1, 0): 0, (0, 1): 3}),
        ("from-setup.toml", "pingpong12", 8000, 3, {(7, 3): 0, (1, 2): 9}),
    ],
)
def test_descriptions_mean_what_they_did(start, file, name, budget_ma, channels, places):
    sim = start(STORED / "descriptions" / file)
    for x, y in places:
        if file in ("least.toml", "shaped.toml", "from-wled.toml"):  # which have no switches
            answer(sim, f"flip {x} {y}")
        else:
            sim.flip(x, y)
    data = sim.advance(100)[-1].data
    assert {at // channels for at, byte in enumerate(data) if byte} == set(places.values())
    status = answer(sim, "status")
    assert (status["name"], status["budget_ma"], status["notices"]) == (name, budget_ma, [])


def test_a_kits_sizes_mean_what_they_did():
    sizes = boards.load(STORED / "descriptions/arcade.toml").sizes
    assert (sizes.pitch_mm, sizes.switch, sizes.hole_mm) == (40, "arcade", 24)


def test_the_samples_use_every_key_of_a_description_and_every_setting():
    used = set()
    for path in STORED.glob("descriptions/*.toml"):
        used |= set(dotted_keys(tomllib.loads(path.read_text("utf-8"))))
    sections = {"leds": leds.KEYS, "power": leds.POWER_KEYS, "switches": switches.KEYS}
    sections |= {"buttons": settings.CONTROLS, "knobs": settings.KNOBS}
    assert used >= {f"{section}.{key}" for section, keys in sections.items() for key in keys}
    files = (json.loads(path.read_text()) for path in STORED.rglob("settings"))
    assert {name for file in files for name in file["settings"]} == set(SETTINGS)


def test_every_setting_and_kind_of_pattern_opens_whole(start):
    sim = open_sample(start, "full")
    assert ask(sim, "patterns")[0] == ["any-rule 3x1 -", "brain 4x2 /2/3"]
    assert ask(sim, "pattern brain")[0] == ["AB$2.BA!"]
    assert ask(sim, "pattern any-rule")[0] == ["3o!"]
    assert answer(sim, "status")["notices"] == []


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


def test_namings_settings_and_a_pattern_with_families_open_whole(start):
    sim = open_sample(start, "naming")
    assert ask(sim, "patterns")[0] == ["rivals 6x2 QuadLife"]
    assert ask(sim, "pattern rivals")[0] == ["AB2.CD$AB2.CD!"]
    assert answer(sim, "status")["notices"] == []


@pytest.mark.slow
def test_a_walls_description_and_data_folder_open_whole(tmp_path, engine):
    data, file = shutil.copytree(STORED / "wall", tmp_path / "data"), tmp_path / "wall.json"
    words = ["--board", STORED / "descriptions/pc.toml", "--to"]
    with Ddp(30) as receiver, running(data, *words, receiver.url, engine=engine) as wall:
        printed("backup", file, "--port", wall.port)
    assert json.loads(file.read_text()) == json.loads(WALL_BACKUP.read_text())


def test_a_walls_backup_opens_whole():
    content, opened = json.loads(WALL_BACKUP.read_text()), backup.read(WALL_BACKUP)
    assert opened.description.values == content["description"]
    assert opened.own_modes == {"glow.py": content["modes"]["glow.py"]["text"].encode()}
    with Simulator(mode_file=STORED / "wall/board/modes/glow.py") as sim:
        restore.apply(opened, Client(sim.request), pytest.fail)
        assert answer(sim, "stored") == content["settings"]
        assert ask(sim, "patterns")[0] == ["ann-lee 3x1 B3/S2-i34q", "two 5x2 Immigration"]
        assert ask(sim, "pattern two")[0] == ["2A.2B$2A.2B!"]
        assert ask(sim, "titles")[0] == ["ann-lee Ann%20Lee"]
        assert ask(sim, "playlist")[0] == ["saved ann-lee 20 -", "mode glow.py 60 -"]


@pytest.mark.parametrize(
    ("name", "styles", "rule", "rows"),
    [
        ("glider", "cells", None, [".o.", "..o", "ooo"]),
        ("glider", "rle json", "B3/S23", [".o.", "..o", "ooo"]),
        ("glider", "apgcode", None, ["ooo", "..o", ".o."]),
        ("brain", "cells rle json", "/2/3", ["1200", "0021"]),
        ("rivals", "cells rle json", "Immigration", ["11022", "11022"]),
        ("isotropic", "rle apgcode", "B3/S2-i34q", ["oo", "oo"]),
    ],
)
def test_printed_patterns_read_back(name, styles, rule, rows):
    for style in styles.split():
        report = json.loads(printed("convert", STORED / f"printed/{name}.{style}", "--format=json"))
        assert (report["rule"], report["rows"]) == (rule, rows)
        assert not missing(GRID_KEYS, report)


def test_a_printed_pattern_keeps_its_grid_and_its_place_there():
    file = STORED / "printed/placed.rle"
    rows = printed("evolve", file, "--generations=0", "--engine=cpython").split()
    # The origin of its 12x10 torus is (6, 5), and it starts at (-2, -1).
    assert len(rows) == 10 and rows[4:7] == [".....OO.....", "....OO......", ".....O......"]

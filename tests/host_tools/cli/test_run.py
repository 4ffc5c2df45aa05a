"""`lifeboard run`, from its command line to the packets that controllers receive."""

import json
import signal
import subprocess
from contextlib import ExitStack
from itertools import groupby

import psutil
import pytest
import requests
import tomlkit
from click.testing import CliRunner

from lifeboard_tools.cli import main
from lifeboard_tools.sim import Simulator
from lifeboard_tools.sim.server import Server
from support import GLIDER, oracle
from support.receivers import Ddp, Sacn, Wled
from support.run_command import command_line, running
from support.waiting import PATIENCE_S, eventually

pytestmark = pytest.mark.slow

SHARP = {"fade": 0, "hold_ms": 0}


def lifeboard(*words):
    return CliRunner().invoke(main, [str(word) for word in words])


def describe(path, width, height, **sections):
    values = {"format": 1, "grid": {"width": width, "height": height}} | sections
    path.write_text(tomlkit.dumps({"power": {"supply_ma": 5000}, "defaults": SHARP} | values))
    return path


def shown(receiver, width):
    return receiver.frames[-1].lit(width) if receiver.frames else None


def test_a_glider_flies_on_wled_which_then_goes_back_to_its_own_effect(tmp_path, engine):
    with Wled(12, 11, timeout_s=600) as wled:
        with running(tmp_path, "--to", wled.url, engine=engine) as first:
            assert lifeboard("set", "fade=0", "hold_ms=500", "--port", first.port).exit_code == 0
        wled.frames.clear()
        with running(tmp_path, "--to", wled.url, "--pattern", "glider", engine=engine):
            flight = [oracle.evolve(GLIDER, generation, 12, 11) for generation in range(5)]
            wled.wait_for(lambda frame: frame.lit(12) == flight[-1], timeout=PATIENCE_S)
            assert wled.live
        pictures = [cells for cells, _ in groupby(frame.lit(12) for frame in wled.frames)]
        assert pictures[pictures.index(flight[0]) :][:5] == flight
        assert (pictures[-1], wled.live) == (set(), False)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, "--seconds"])
def test_it_leaves_the_leds_dark_and_no_process_behind(tmp_path, ending):
    flags = ["--seconds", 2] if ending == "--seconds" else []
    with (
        Ddp(144) as ddp,
        running(tmp_path, "--board", "pingpong12", "--to", ddp.url, *flags) as run,
    ):
        children = psutil.Process(run.process.pid).children()
        ddp.wait_for(lambda frame: any(frame.pixels), timeout=PATIENCE_S)
        for _ in range(0 if flags else 2):  # an impatient second one must not cut the tidying short
            run.process.send_signal(ending)
        assert run.process.wait(PATIENCE_S) == 0
    assert not any(ddp.frames[-1].pixels)
    assert children
    assert not any(child.is_running() for child in children)


def test_the_wall_outlives_its_log(tmp_path):
    with Ddp(144) as ddp:
        command = command_line(tmp_path, "--board", "pingpong12", "--to", ddp.url)
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            try:
                assert any(b"Ctrl-C" in line for line in process.stderr)
                process.stderr.close()
                (first,) = psutil.Process(process.pid).children()
                first.kill()  # which is reported
                assert eventually(lambda: set(psutil.Process(process.pid).children()) - {first})
            finally:
                process.terminate()


def test_two_controllers_and_two_switch_boards_play_as_one_wall(tmp_path):
    wall = describe(tmp_path / "wall.toml", 24, 12, leds={"serpentine": False})
    across_every_seam = {(x + 6, y + 1) for x, y in GLIDER}
    with ExitStack() as stack:
        top, bottom = stack.enter_context(Ddp(144)), stack.enter_context(Sacn(144))
        sims = [stack.enter_context(Simulator()) for _ in "lr"]
        left, right = servers = [stack.enter_context(Server(sim)) for sim in sims]
        flags = ["--board", wall, "--to", top.url, "--to", bottom.url]
        flags += ["--switches-from", left.url, "--switches-from", f"{right.url}@12,0"]
        stack.enter_context(running(tmp_path, *flags))

        def whole_wall():
            return (shown(top, 24) or set()) | {(x, y + 6) for x, y in shown(bottom, 24) or ()}

        for x, y in across_every_seam:
            with servers[x // 12].paused():
                sims[x // 12].flip(x % 12, y)
        assert eventually(lambda: whole_wall() == across_every_seam)
        for generation in (1, 2):  # by each board's own step control
            with servers[generation - 1].paused():
                sims[generation - 1].press("step")
            expected = oracle.evolve(across_every_seam, generation, 24, 12)
            assert eventually(lambda expected=expected: whole_wall() == expected)


def test_the_other_commands_reach_it_but_do_not_flash_it(tmp_path):
    wall, backup = describe(tmp_path / "wall.toml", 12, 12), tmp_path / "backup.json"
    with Ddp(144) as ddp, running(tmp_path, "--board", wall, "--to", ddp.url) as run:
        port = ["--port", run.port]
        assert lifeboard("send", "glider", "--save", *port).exit_code == 0
        assert oracle.cells_of(lifeboard("get", *port).stdout.lower().splitlines()[-12:]) == GLIDER
        assert json.loads(lifeboard("status", "--format", "json", *port).stdout)["chip"] == "pc"
        assert lifeboard("backup", backup, *port).exit_code == 0
        assert lifeboard("patterns", "--delete", "glider", *port).exit_code == 0
        assert lifeboard("restore", backup, *port).exit_code == 0
        assert lifeboard("patterns", *port).stdout == "glider 3x3 B3/S23\n"
        for words in ("flash --board pingpong12", "bench", "setup", "calibrate", "doctor"):
            refusal = lifeboard(*words.split(), *port)
            assert (refusal.exit_code, "`lifeboard run`" in refusal.stderr) == (1, True), words
    with Simulator() as sim, Server(sim) as board:
        port = ["--port", board.url]
        refusal = lifeboard("restore", backup, "--chip", "pico2", *port)
        assert (refusal.exit_code, "`lifeboard flash` first" in refusal.stderr) == (1, True)
        assert "keeps its firmware and description" in lifeboard("restore", backup, *port).stderr
        assert lifeboard("patterns", *port).stdout == "glider 3x3 B3/S23\n"
        assert json.loads(lifeboard("status", "--format", "json", *port).stdout)["chip"] == "pico"


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ([], "730 mA. That is set by WLED's limit, under Config, LED Preferences"),
        (["--board", "panel16"], "400 mA. That is set by the description's [power]."),
    ],
)
def test_it_says_what_sets_the_current_budget(tmp_path, flags, said):
    with Wled(16, 16, limit_ma=850) as wled, running(tmp_path, "--to", wled.url, *flags) as run:
        assert eventually(lambda: any(said in line for line in run.said))


def test_a_stored_setting_that_this_wall_cannot_use_is_named(tmp_path):
    fast = describe(tmp_path / "fast.toml", 0, 0, grid={"width": 8, "height": 8, "max_speed": 30})
    with Wled(8, 8) as wled:
        with running(tmp_path, "--to", wled.url, "--board", fast) as first:
            assert lifeboard("set", "speed=25", "--port", first.port).exit_code == 0
        with running(tmp_path, "--to", wled.url) as second:
            assert eventually(lambda: any("not in use. speed: 25" in line for line in second.said))


def test_listen_prints_a_secret_address_and_its_qr_code(tmp_path):
    with Wled(8, 8) as wled, running(tmp_path, "--to", wled.url, "--listen") as run:
        for_phones = run.printed.get(timeout=PATIENCE_S)
        assert for_phones == run.page.replace("127.0.0.1", "192.168.1.20")
        with requests.Session() as session:
            session.trust_env = False
            assert session.get(run.page, timeout=PATIENCE_S).status_code == 200
            home = run.page.rsplit("/", 2)[0]
            assert session.get(home, timeout=PATIENCE_S).status_code == 403
        assert eventually(lambda: sum("\N{FULL BLOCK}" in line for line in run.said) > 15)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "Describe them with --board"),
        (["--board", "pingpong12", "--pattern", "no-such"], "no-such"),
        (["--board", "pingpong12", "--pattern", "gosper-gun"], "36x9"),
        (["--board", "pingpong12", "--switches-from", "socket://127.0.0.1:1@x"], "column and row"),
        (["--board", "pingpong12", "--seconds", "nan"], "--seconds"),
    ],
)
def test_a_mistake_is_named_before_anything_is_sent(tmp_path, flags, cause):
    with Ddp(144) as ddp:
        ports = ["--no-browser", "--http-port", 0, "--serial", 0, "--data", tmp_path]
        result = lifeboard("run", "--to", ddp.url, *ports, *flags)
    assert (result.exit_code > 0, result.stdout) == (True, "")
    assert cause in result.stderr
    assert not ddp.frames


def test_a_second_wall_that_is_refused_leaves_the_first_ones_leds_alone(tmp_path):
    with Wled(8, 8) as wled, running(tmp_path, "--to", wled.url):
        ports = ["--no-browser", "--http-port", 0, "--serial", 0]
        second = lifeboard("run", "--to", wled.url, *ports, "--data", tmp_path)
        assert "Another wall is running" in second.stderr
        assert ("POST", "/json/state") not in wled.requests

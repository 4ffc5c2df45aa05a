"""`lifeboard sim` as it runs in real time: its port, its film, and what an own mode says."""

import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
from click.testing import CliRunner
from PIL import Image

from lifeboard_tools import boards
from lifeboard_tools.cli import live, main
from lifeboard_tools.device.link import SerialLink
from lifeboard_tools.sim import Simulator
from lifeboard_tools.sim.film import Film
from lifeboard_tools.sim.record import FRAME_MS, thin
from lifeboard_tools.sim.server import Server
from support.waiting import PATIENCE_S, eventually

CLUMSY = """
from lifeboard.modes import Mode
class Clumsy(Mode):
    def __init__(self, context):
        super().__init__(context)
        print("ready, café")
    def control(self, name):
        1 / 0
MODE = Clumsy
"""
CHATTY = CLUMSY.replace("def control(self, name):\n        1 / 0", "")

# It takes its standard input as its controlling terminal, as a shell's child has one.
IN_A_TERMINAL = """
import fcntl, signal, termios
signal.signal(signal.SIGHUP, signal.SIG_DFL)
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
from lifeboard_tools.cli import main
main()
"""


@contextmanager
def in_a_terminal(*arguments):
    """Yields the process of `lifeboard sim`, and the screen, whose closing closes the terminal."""
    ours, its = os.openpty()
    command = [sys.executable, "-c", IN_A_TERMINAL, "sim", *map(str, arguments)]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), its)
    with (
        open(ours, "rb", buffering=0) as screen,
        subprocess.Popen(command, start_new_session=True, **streams) as process,
    ):
        os.close(its)
        try:
            yield process, screen
        finally:
            process.kill()


def shows(screen, text):
    seen = bytearray()
    os.set_blocking(screen.fileno(), False)
    return eventually(lambda: seen.extend(screen.read(1 << 16) or b"") or text.encode() in seen)


@pytest.mark.parametrize(
    ("options", "naming"),
    [
        ("--http-port 0", "spell"),
        ("--http-port 0 --switches glider", "spell"),
        ("--http-port 0 --board pingpong12", "quiet"),
        ("--http-port 0 --serial 0", "quiet"),
        ("--http-port 0 --record a.gif", "quiet"),
        ("--headless --serial 0", "quiet"),
        ("--terminal", "quiet"),
    ],
)
def test_names_are_spelt_only_where_no_program_reads_the_leds(monkeypatch, options, naming):
    def report_and_stop(description, simulator, *_):
        print(simulator.request("set").values["naming"])
        sys.exit()

    monkeypatch.setattr(live, "run", report_and_stop)
    assert CliRunner().invoke(main, ["sim", *options.split()]).stdout == f"{naming}\n"


def test_the_first_releases_presets_spell_no_names():
    spelling = {
        name for name in boards.presets() if boards.load(name).board.defaults["naming"] == "spell"
    }
    assert spelling == {"panel32", "panel32x8", "tiled12", "tiled4"}


def test_a_second_client_is_told_that_the_port_is_in_use(simulate):
    with Server(simulate()) as server:
        with SerialLink(server.url) as first:
            second = CliRunner().invoke(main, ["status", "--port", server.url])
            assert second.exit_code == 1 and f"{server.url} is in use" in second.stderr
            assert first.request("status").values["state"] == "running"
        assert CliRunner().invoke(main, ["status", "--port", server.url]).exit_code == 0


def test_a_modes_prints_and_traceback_are_passed_on_and_replies_are_not(tmp_path):
    (tmp_path / "clumsy.py").write_text(CLUMSY, "utf-8")
    said = []
    with Simulator(mode_file=tmp_path / "clumsy.py") as sim, Server(sim, 0, said.append) as server:
        assert eventually(lambda: said) == ["clumsy.py: ready, café"]
        with server.paused():
            sim.hold("step")
        assert eventually(lambda: "ZeroDivisionError" in said[-1])
        with SerialLink(server.url) as link:
            assert "ZeroDivisionError" in link.request("status").values["notices"][0]
    assert said[1].startswith("clumsy.py: Traceback") and "ZeroDivisionError" in said[-1]
    assert any("line 8" in line for line in said)
    assert list(server.printed) == said


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="It needs a pseudo-terminal.")
@pytest.mark.parametrize("view", ["--terminal", "--no-browser --http-port 0"])
def test_prints_reach_the_terminal_and_closing_it_saves_the_film(tmp_path, view):
    (tmp_path / "chatty.py").write_text(CHATTY, "utf-8")
    options = ["--mode-file", tmp_path / "chatty.py", "--record", tmp_path / "a.gif"]
    with in_a_terminal(*view.split(), *options) as (process, screen):
        assert shows(screen, "chatty.py: ready")
        if view == "--terminal":
            assert shows(screen, " 1 s, ")
        screen.close()
        assert process.wait(PATIENCE_S) == 0
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.format == "GIF"


def test_the_film_is_dark_while_the_power_is_off(simulate, monkeypatch):
    sim, film, servers, moments = simulate(mode="boids"), Film(), [], []

    def cut_and_restore():
        for switch in (sim.power_off, sim.power_on, sim.power_off, lambda: None):
            until_ms = sim.time_ms + 300
            assert eventually(lambda until_ms=until_ms: sim.time_ms > until_ms)
            with servers[0].paused():
                moments.append(sim.time_ms)
                switch()

    monkeypatch.setattr(live, "Server", lambda *given: servers.append(Server(*given)) or servers[0])
    monkeypatch.setattr(live, "_wait", cut_and_restore)
    live.run(boards.load("pingpong12"), sim, None, None, False, film)
    start_ms = film.frames[0].time_ms
    lit = {start_ms + FRAME_MS * at: any(frame.data) for at, frame in enumerate(thin(film.frames))}

    def seen(begin_ms, end_ms):
        return {lit[ms] for ms in lit if begin_ms + FRAME_MS < ms < end_ms - FRAME_MS}

    off, on, off_again, end = moments
    assert seen(off, on) == seen(off_again, end) == {False}
    assert True in seen(start_ms, off) and True in seen(on, off_again)

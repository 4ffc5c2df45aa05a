import os
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner
from PIL import Image, ImageSequence

from lifeboard_tools.cli import main
from lifeboard_tools.device.link import SerialLink
from lifeboard_tools.web import ports


def length_ms(path):
    with Image.open(path) as gif:
        return sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif))


def test_a_busy_port_is_refused_if_named_and_otherwise_avoided(monkeypatch):
    with ports.listen(0) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(main, ["sim", "--no-browser", "--http-port", str(port)])
        assert result.exit_code == 1 and f"port {port}" in result.stderr
        assert "--http-port" in result.stderr
        monkeypatch.setattr(ports, "USUAL_PORT", port)
        with ports.listen(None) as other:
            assert other.getsockname()[1] != port


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--port auto --board honeycomb", "Leave out --board"),
        ("lifeboard.rle", "a pattern with --switches"),
        ("rain.py", "with --mode-file"),
        ("--port 8080", "use --http-port"),
        ("--terminal --no-browser", "for the page"),
        ("--record no-such-folder/life.gif", "no folder"),
    ],
)
def test_options_that_cannot_work_are_refused(arguments, cause):
    result = CliRunner().invoke(main, ["sim", *arguments.split()])
    assert result.exit_code != 0 and cause in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere a browser would open.")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_with_no_browser_it_prints_its_addresses_and_stopping_saves_the_film(tmp_path, stop):
    # A runner in the background has SIGINT ignored, and children inherit that.
    code = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from lifeboard_tools.cli import main; main()"
    )
    options = ["--serial", "0", "--http-port", "0", "--record", tmp_path / "life.gif"]
    with subprocess.Popen(
        [sys.executable, "-c", code, "sim", *options],
        env={"PATH": os.environ["PATH"]},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as child:
        try:
            serial, page = child.stdout.readline().strip(), child.stdout.readline().strip()
            assert serial.startswith("socket://127.0.0.1:") and page.startswith("http://127.0.0.1:")
            assert page in next(line for line in child.stderr if "No browser" in line)
            with SerialLink(serial) as link:
                assert link.request("status").values["state"] == "running"
            child.send_signal(stop)
            assert "Traceback" not in child.communicate(timeout=120)[1] and child.returncode == 0
        finally:
            child.kill()
    assert length_ms(tmp_path / "life.gif") > 0


def test_a_headless_run_is_filmed_at_the_boards_own_speed(tmp_path):
    options = ["--switches", "glider", "--generations", "3", "--record", str(tmp_path / "a.gif")]
    result = CliRunner().invoke(main, ["sim", "--headless", "--board", "breadboard8", *options])
    assert result.stdout.count("O") == 5
    # A second on the seed, one for three generations, and one on the last.
    assert length_ms(tmp_path / "a.gif") == pytest.approx(3000, abs=100)

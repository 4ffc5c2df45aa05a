import errno
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest

from flash.folder_board import PORT
from flash.story import lifeboard
from lifeboard_tools import uf2
from lifeboard_tools.device import bootsel, flash, ports
from support import RP2040, RP2350, make_uf2


def image(machine="Pico with RP2040", family=RP2040):
    return make_uf2(f"MicroPython; Raspberry Pi {machine}".encode().ljust(2000, b"\0"), family)


IMAGE = image()
BAD_IMAGES = {
    "is for the RP2350": image("Pico2 with RP2350", RP2350),
    "is for a Raspberry Pi Pico W": image("Pico W with RP2040"),
    "cut short": IMAGE[:-512],
    "a web page": b"<!DOCTYPE html><title>Sign in to the hotel's network</title>",
    "is not MicroPython": make_uf2(b"blink"),
}


def mount(computer, folder, board_id="RPI-RP2", kind="vfat"):
    folder.mkdir()
    (folder / "INFO_UF2.TXT").write_text(f"UF2 Bootloader v3.0\nBoard-ID: {board_id}\n")
    computer.drives.append(SimpleNamespace(mountpoint=str(folder), fstype=kind))
    return folder / "micropython.uf2"


@pytest.fixture
def written(computer, tmp_path, monkeypatch):
    """Where the image lands on a Pico in BOOTSEL, which then gets a port beside another board's."""
    path = mount(computer, tmp_path / "drive")
    monkeypatch.setattr(ports, "attached", lambda: ["another://"] + [PORT] * path.exists())
    return path


@pytest.fixture
def site(monkeypatch):
    site = SimpleNamespace(status=200, body=IMAGE, missing_bytes=0, asked=[])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            site.asked.append(self.path)
            self.send_response(site.status)
            self.send_header("Content-Length", len(site.body) + site.missing_bytes)
            self.end_headers()
            self.wfile.write(site.body)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("LIFEBOARD_MICROPYTHON_URL", f"http://127.0.0.1:{server.server_port}")
        yield site
        server.shutdown()


def run(*arguments, fails=False):
    return lifeboard("flash", "--board", "pingpong12", *arguments, fails=fails)


def test_micropython_is_downloaded_once_and_then_comes_lifeboard(written, site, pico):
    result = run()
    assert "Downloading MicroPython" in result.stderr and f"running on {PORT}" in result.stdout
    assert written.read_bytes() == IMAGE and "main.py" in pico.files
    written.unlink()
    run()
    assert written.read_bytes() == IMAGE
    assert site.asked == ["/RPI_PICO-20260824-v1.29.0.uf2"]


@pytest.mark.parametrize(
    ("chip", "machine", "name"),
    [
        ("pico-w", "Pico W with RP2040", "/RPI_PICO_W-"),
        ("pico2", "Pico2 with RP2350", "/RPI_PICO2-"),
        ("pico2-w", "Pico 2 W with RP2350", "/RPI_PICO2_W-"),
    ],
)
def test_each_pico_gets_its_own_image(computer, tmp_path, site, chip, machine, name):
    second = chip.startswith("pico2")
    path = mount(computer, tmp_path / "drive", "RP2350" if second else "RPI-RP2")
    site.body = image(machine, RP2350 if second else RP2040)
    bootsel.install(bootsel.find_drive(), chip, None)
    assert site.asked[0].startswith(name) and path.read_bytes() == site.body


def test_a_damaged_cache_is_replaced(written, site, pico, computer):
    run()
    written.unlink()
    [cached] = computer.cache.iterdir()
    cached.write_bytes(IMAGE[:700])
    run()
    assert written.read_bytes() == cached.read_bytes() == IMAGE


def test_a_cache_that_cannot_be_written_stops_nothing(written, site, pico, computer):
    computer.cache.touch()
    assert "Cannot keep the image" in run().stderr
    assert written.read_bytes() == IMAGE


def test_an_image_of_ones_own_needs_no_network(written, pico, tmp_path):
    (tmp_path / "mine.uf2").write_bytes(IMAGE)
    run("--uf2", tmp_path / "mine.uf2")
    assert written.read_bytes() == IMAGE


def test_an_image_with_no_board_in_bootsel_is_said_to_be_unused(pico):
    assert "mine.uf2 is not used" in run("--port", PORT, "--uf2", "mine.uf2").stderr


@pytest.mark.parametrize("words", BAD_IMAGES)
def test_a_bad_image_is_neither_written_nor_kept(written, site, computer, tmp_path, words):
    site.body = BAD_IMAGES[words]
    (tmp_path / "mine.uf2").write_bytes(site.body)
    assert words in run(fails=True).stderr
    assert words in run("--uf2", tmp_path / "mine.uf2", fails=True).stderr
    assert not written.exists() and not computer.cache.exists()


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"status": 404}, "HTTP error 404"),
        ({"missing_bytes": 512}, "cut short"),
        ({"body": bytes(20_000)}, "too large"),
    ],
)
def test_a_failed_download_suggests_uf2(written, site, computer, monkeypatch, fault, words):
    monkeypatch.setattr(uf2, "MAX_BYTES", 10_000)
    vars(site).update(fault)
    said = run(fails=True).stderr
    assert words in said and "--uf2" in said
    assert not written.exists() and not computer.cache.exists()


def test_no_network(written):
    said = run(fails=True).stderr
    assert "Check the network" in said and "--uf2" in said
    assert not written.exists()


def test_the_description_must_name_the_chip_in_bootsel(computer, tmp_path, site):
    path = mount(computer, tmp_path / "drive", "RP2350")
    assert 'chip = "pico2" or "pico2-w"' in run(fails=True).stderr
    assert "--board" in lifeboard("flash", fails=True).stderr
    assert not path.exists() and not site.asked


def test_other_drives_are_left_alone(computer, tmp_path):
    mount(computer, tmp_path / "feather", "SAMD21G18A-Feather-v0")
    mount(computer, tmp_path / "share", kind="nfs")
    computer.drives.append(SimpleNamespace(mountpoint=str(tmp_path / "gone"), fstype="FAT32"))
    assert "No board found" in run(fails=True).stderr


def test_a_named_port_that_works_wins_over_a_drive(written, pico):
    run("--port", PORT)
    assert not written.exists() and "main.py" in pico.files


def test_several_drives(written, computer, tmp_path):
    mount(computer, tmp_path / "second", kind="msdos")
    assert "Unplug all but one" in run(fails=True).stderr


def test_a_drive_that_is_not_mounted(computer):
    (computer.labels / "RPI-RP2").mkdir(parents=True)
    assert "udisksctl mount" in run(fails=True).stderr


def test_only_a_drive_that_refuses_is_an_error(written, site, pico, monkeypatch):
    def fsync(_):
        raise OSError(number, "no")

    monkeypatch.setattr(bootsel.os, "fsync", fsync)
    number = errno.EIO  # as when the board restarts on the last block
    assert "is running" in run().stdout
    number = errno.EROFS
    assert "Cannot write to" in run(fails=True).stderr


def test_a_board_that_never_comes_back(computer, tmp_path, site, monkeypatch):
    mount(computer, tmp_path / "drive")
    monkeypatch.setattr(flash, "_RESTART_S", 0)
    assert "no serial port appeared" in run(fails=True).stderr

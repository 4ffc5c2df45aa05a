"""The page when something is wrong: faults, a lost server, and a mirrored board that goes."""

import json

import pytest
from playwright.sync_api import expect

from host_tools.web.browsing import button, click, drop, open_pane, setting, wait_for, wait_to_see
from lifeboard_tools.device.link import SerialLink
from lifeboard_tools.sim import Simulator
from lifeboard_tools.sim.server import Server
from lifeboard_tools.web import attached
from lifeboard_tools.web.ports import listen
from lifeboard_tools.web.site import Site
from support import BLINKER, board, first_release
from support.folder_board import read_files

pytestmark = pytest.mark.slow

SQUARE = {(2, 2), (2, 5), (6, 2), (6, 5)}  # two switches in each of two rows and two columns


def test_a_pulled_diode_and_stuck_switches_can_be_repaired(serve, visit):
    served = serve(fade=0)
    page = visit(served.url)
    open_pane(page, "Faults")
    click(page, SQUARE)
    wait_to_see(page, SQUARE)
    page.get_by_label("Pull its diode").check()
    click(page, {(2, 2)})
    wait_to_see(page, SQUARE - {(2, 5)})  # the other closed switch of its column goes dark
    page.get_by_label("Repair it").check()
    click(page, {(2, 2)})
    wait_to_see(page, SQUARE)
    page.get_by_label("Stick it closed").check()
    click(page, BLINKER)
    wait_for(page, lambda: served.source.request("switches").lines[5], "..o.ooo.....")
    button(page, "Repair every switch").click()
    wait_for(page, lambda: served.source.request("switches").lines[5], "..o...o.....")
    wait_to_see(page, SQUARE)
    expect(button(page, "Repair every switch")).to_be_disabled()


@pytest.mark.parametrize("size", [(1366, 650), (1000, 700), (390, 844)], ids=str)
def test_nothing_moves_under_the_pointer_when_the_power_is_cut(serve, visit, size):
    served = serve()
    served.source.request("choose mode nim")  # Life comes back with the power
    page = visit(served.url, size)
    open_pane(page, "Faults")
    power = page.locator("#power")
    power.scroll_into_view_if_needed()
    place = power.bounding_box()
    power.click()
    expect(page.locator("#trouble")).to_contain_text("The power is off")
    assert power.bounding_box() == place
    power.click()
    expect(page.locator("#guide-title")).to_have_text("Life")
    assert power.bounding_box() == place


def test_an_error_keeps_off_the_balls_and_goes_when_the_server_is_back(serve, visit):
    page = visit(serve().url, (1366, 650))
    sockets, is_up = [], [True]

    def carry(socket):
        if is_up[0]:
            socket.connect_to_server()
        sockets.append(socket)

    page.route_web_socket("**/socket", carry)
    page.reload()
    expect(page.locator("#hint")).not_to_be_empty()
    is_up[0] = False
    sockets.pop().close()
    expect(page.locator("#trouble")).to_contain_text("Lifeboard has stopped")
    drop(page, "page", "<!doctype html>")
    alert = page.get_by_role("alert")
    expect(alert).to_have_class("error")
    panel = page.locator("canvas").bounding_box()
    assert alert.bounding_box()["y"] > panel["y"] + panel["height"]
    wait_for(page, lambda: len(sockets), 1)
    is_up[0] = True
    sockets.pop().close()
    expect(page.locator("#trouble")).to_be_empty()
    expect(alert).to_be_empty()


def test_a_mirrored_board_that_hangs_is_said_to_and_goes_dark(serve, visit):
    assert attached._LONGEST_SILENCE_S < 3
    served = serve(attached=True)
    served.source.request("send 3x1 3o!")
    page = visit(served.url)
    wait_to_see(page, BLINKER)
    with served.server.paused():  # for less than the link's own patience, of two minutes
        expect(page.locator("#trouble")).to_contain_text("stopped answering")
        expect(page.locator("#population")).to_have_text("–")
        wait_to_see(page, set())
    expect(page.locator("#trouble")).to_be_empty()
    wait_to_see(page, BLINKER)


def test_a_mirrored_board_that_goes_leaves_no_picture(serve, visit):
    served = serve(attached=True)
    served.source.request("send 3x1 3o!")
    page = visit(served.url)
    wait_to_see(page, BLINKER)
    served.server.__exit__()
    expect(page.locator("#trouble")).not_to_be_empty()
    wait_to_see(page, set())


def test_what_another_program_stores_shows_once_it_has_gone(serve, visit):
    served = serve()
    page = visit(served.url)
    with SerialLink(served.server.url) as link:
        link.request("save theirs 3x1 3o!")
        expect(page.locator("#trouble")).to_contain_text("Another program")
    expect(page.locator("#saved bdi")).to_have_text(["theirs"])


@pytest.fixture
def first_releases_page(micropython, tmp_path):
    """The address of the page that mirrors a board as the first release flashed it."""
    values = board() | {"defaults": {"hold_ms": 0}}
    first_release.unpack(tmp_path)
    source = read_files(tmp_path / "firmware")
    files = {f"slot_a/{path}": data for path, data in source.items() if path.endswith(".py")}
    files["main.py"] = files.pop("slot_a/main.py")
    files["slot_a/board.json"] = json.dumps(values, separators=(",", ":")).encode()
    with Simulator(values, engine="micropython", blank=True) as sim:
        sim.internals.put_files(files | {"lifeboard.slot": b"slot_a"})
        sim.power_on()
        with (
            Server(sim) as server,
            listen(0) as listener,
            Site(attached.AttachedSource(server.url), listener) as site,
        ):
            yield site.url


def test_the_first_releases_firmware_is_mirrored_with_what_it_has(first_releases_page, visit):
    page = visit(first_releases_page)
    click(page, BLINKER)
    wait_to_see(page, BLINKER)
    expect(page.get_by_role("slider", name="speed")).to_contain_text("3/s")
    expect(page.locator("#census-note")).to_contain_text("too old to name objects")
    page.locator("#mode").select_option("nim")
    expect(page.get_by_role("alert")).to_contain_text("lifeboard flash")
    setting(page, "mode").get_by_role("combobox").select_option("nim")
    expect(page.locator("#hint")).to_contain_text("you are blue")
    expect(setting(page, "sleep_s")).to_be_hidden()
    expect(page.locator("#setting-reset_s")).to_have_value("600")

"""Save keeps a person's own pattern, and loses nobody else's."""

import json

import pytest
from playwright.sync_api import expect

from host_tools.web.browsing import button, click, drop, open_pane, paste, status, type_in, wait_for
from lifeboard_tools import patterns
from support.story import lifeboard

pytestmark = pytest.mark.slow

PAIR = {(2, 3), (7, 3)}  # which dies at once


def saved_cells(served, name):
    reply = served.source.request(f"pattern {name}")
    return patterns.parse(f"x = 12, y = 12\n{''.join(reply.lines)}".encode()).cells


def leave_alone(served, seconds):
    for _ in range(seconds):
        with served.server.paused():
            served.sim.skip(900)
        served.wait_ms(100)


def draw_pair(serve, visit, **settings):
    """Draw two cells, and run until they have died."""
    served = serve(empty_s=12, **settings)
    page = visit(served.url)
    open_pane(page, "Patterns")
    click(page, PAIR)
    expect(page.locator("#population")).to_have_text("2")
    button(page, "run").click()
    expect(page.locator("#outcome")).to_contain_text("died out")
    return served, page


def test_the_persons_seed_is_saved_though_the_show_has_taken_over(serve, visit):
    served, page = draw_pair(serve, visit)
    page.get_by_label("Your name").fill("Emma")
    leave_alone(served, 14)
    wait_for(page, lambda: status(served)["show"], True)
    with page.expect_download():
        button(page, "Download seed").click()
    expect(page.get_by_role("alert")).to_contain_text("the show's seed")
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("brought back. Saved as Emma.")
    assert saved_cells(served, "emma") == PAIR


def test_the_shows_seed_is_not_saved_for_someone_who_has_drawn_nothing(serve, visit):
    served = serve()
    page = visit(served.url)
    open_pane(page, "Patterns")
    type_in(page.get_by_label("Your name"), "Emma")
    expect(page.get_by_role("alert")).to_contain_text("no pattern of yours")
    expect(page.get_by_label("Your name")).to_have_value("Emma")
    assert not served.source.request("patterns").lines


def test_typing_a_name_holds_the_show_off(serve, visit):
    served, page = draw_pair(serve, visit, locked=["mode"])
    for letter in "Emma":
        leave_alone(served, 4)
        page.wait_for_timeout(700)
        page.get_by_label("Your name").press(letter)
        wait_for(page, lambda: status(served)["untouched_s"] < 3, True)
        assert not status(served)["show"]


def test_a_name_that_is_taken_is_asked_about(serve, visit):
    served = serve()
    page = visit(served.url)
    open_pane(page, "Patterns")
    name = page.get_by_label("Your name")

    def save_row(length):
        served.source.request(f"send {length}x1 {length}o!")
        type_in(name, "Sam")

    def lengths():
        names = [line.split()[0] for line in served.source.request("patterns").lines]
        return {name: len(saved_cells(served, name)) for name in names}

    save_row(3)
    expect(name).to_be_empty()
    save_row(4)
    button(page, "Cancel").click()
    expect(button(page, "Save")).to_be_enabled()
    expect(name).to_have_value("Sam")
    assert lengths() == {"sam": 3}
    save_row(5)
    button(page, "Keep both").click()
    expect(page.locator("#saved bdi")).to_have_text(["Sam", "Sam 2"])
    expect(name).to_be_empty()
    save_row(6)
    expect(page.get_by_role("dialog")).to_contain_text("Sam 3")
    served.source.request("press random")  # someone else, meanwhile
    button(page, "Replace it").click()
    expect(name).to_be_empty()
    assert lengths() == {"sam": 6, "sam-2": 5}


@pytest.mark.parametrize("mode", ["boids", "life3d"])
def test_outside_life_the_page_says_what_to_click(serve, visit, mode):
    page = visit(serve(mode=mode).url)
    open_pane(page, "Patterns")
    page.get_by_label("Your name").fill("Emma")
    for name in ("Save", "Download seed", "Download RLE"):
        button(page, name).click()
        expect(page.get_by_role("alert")).to_contain_text("Choose one of those under Mode")
        page.get_by_role("alert").click()
        expect(page.get_by_role("alert")).to_be_empty()


def test_a_backup_is_the_file_that_the_command_writes(serve, visit, tmp_path):
    served = serve()
    served.source.request("send 3x1 3o!")
    served.source.command(["save", "Zoë Núñez"])
    served.source.command(["set", "reset_s", "0"])
    page = visit(served.url)
    open_pane(page, "Patterns")
    with page.expect_download() as download:
        button(page, "Download backup").click()
    expect(page.get_by_role("alert")).to_be_empty()
    assert download.value.suggested_filename == "lifeboard-backup.json"
    page.close()

    lifeboard("backup", tmp_path / "typed.json", "--port", served.server.url)
    assert download.value.path().read_bytes() == (tmp_path / "typed.json").read_bytes()
    held = json.loads(download.value.path().read_bytes())
    assert [pattern["title"] for pattern in held["patterns"].values()] == ["Zoë Núñez"]
    assert held["settings"] == {"reset_s": 0}


def test_a_backup_has_an_own_mode_and_passes_on_the_boards_notices(serve, visit, tmp_path):
    code = """from lifeboard.modes import Mode
class Frail(Mode):
    def touch(self, x, y, closed):
        raise ValueError("坏")
MODE = Frail
"""
    (tmp_path / "frail.py").write_text(code, "utf-8")
    page = visit(serve(mode_file=tmp_path / "frail.py").url)
    click(page, {(3, 3)})
    expect(page.locator("#notices")).to_contain_text("坏")
    open_pane(page, "Patterns")
    with page.expect_download() as download:
        button(page, "Download backup").click()
    assert json.loads(download.value.path().read_bytes())["modes"] == {"frail.py": {"text": code}}
    notice = page.locator("#notices").text_content().splitlines()[0]
    expect(page.get_by_role("alert")).to_have_text(f"Download: {notice}")


def test_an_error_makes_way_for_the_hint_once_the_panel_is_played(serve, visit):
    page = visit(serve().url)
    alert = page.get_by_role("alert")
    knob = page.get_by_role("slider", name="speed", exact=True)
    for play in (button(page, "step").click, lambda: click(page, PAIR), lambda: knob.press("Home")):
        paste(page, "...")
        expect(alert).to_have_class("error")
        play()
        expect(alert).to_be_empty()


def test_an_error_outlasts_the_press_that_it_came_during(serve, visit):
    page = visit(serve().url)
    page.keyboard.down("s")
    drop(page, "empty.cells", "...")
    expect(page.get_by_role("alert")).to_have_class("error")
    page.keyboard.up("s")
    expect(page.get_by_role("alert")).to_contain_text("empty.cells")


# Names the buttons and fields that the message lies over.
COVERED = """() => {
  const box = document.getElementById("message").getBoundingClientRect();
  return [...document.querySelectorAll("button, input, select, canvas, .knob")].filter((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    return left < box.right && box.left < right && top < box.bottom && box.top < bottom;
  }).map((part) => part.ariaLabel ?? part.textContent);
}"""


@pytest.mark.parametrize("size", [(1366, 650), (870, 700), (390, 844)], ids=str)
def test_an_error_covers_no_control_and_goes_with_its_tab(serve, visit, size):
    served = serve()
    for name in "abcd":
        served.source.request(f"save {name} 3x1 3o!")
    page = visit(served.url, size)
    open_pane(page, "Patterns")
    paste(page, "...")
    alert = page.get_by_role("alert")
    expect(alert).to_have_class("error")
    for scroll in (0, 9999) if size[0] > 860 else (9999,):  # a phone must scroll clear of it
        page.evaluate("(y) => scrollTo(0, y)", scroll)
        expect(alert).to_be_in_viewport(ratio=1)
        assert page.evaluate(COVERED) == []
    open_pane(page, "Playlist")
    expect(alert).to_be_empty()

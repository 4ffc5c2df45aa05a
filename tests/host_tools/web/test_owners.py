"""Saved patterns and the playlist, on the page."""

import pytest
from playwright.sync_api import expect

from host_tools.web.browsing import (
    HOSTILE,
    UPRIGHT,
    button,
    click,
    open_pane,
    status,
    type_in,
    wait_for,
    wait_to_see,
)
from lifeboard_tools import patterns
from support import BLINKER

pytestmark = pytest.mark.slow


def wait_to_list(page, served, lines):
    wait_for(page, lambda: served.source.request("playlist").lines, lines)


def add(page, title):
    page.get_by_label("What to add").select_option(label=title)
    button(page, "Add").click()


@pytest.mark.parametrize("name", ["Zoë Ødegård", "李明 🐞", HOSTILE])
def test_one_click_saves_a_pupils_seed_under_their_name(serve, visit, name):
    served = serve(fade=0)
    page = visit(served.url)
    open_pane(page, "Patterns")
    click(page, BLINKER)
    wait_to_see(page, BLINKER)
    button(page, "step").click()
    wait_to_see(page, UPRIGHT)
    page.get_by_label("Your name").fill(name)
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_have_text(f"Saved as {name}.")
    expect(page.locator("#saved bdi")).to_have_text([name])
    expect(page.get_by_label("Your name")).to_be_empty()
    type_in(page.get_by_label("Your name"), name)
    expect(page.get_by_role("alert")).to_contain_text("replacing")
    served.source.request("set pause_at=2")
    button(page, "clear").click()
    wait_to_see(page, set())
    button(page, f"Play {name}").click()
    expect(page.locator("#generation")).to_have_text("2")
    wait_to_see(page, BLINKER)  # so it was the seed that was saved, and not generation 1
    button(page, f"Delete {name}").click()
    button(page, "Keep it").click()
    assert served.source.request("patterns").lines
    button(page, f"Delete {name}").click()
    button(page, "Delete it").click()
    expect(page.get_by_text("Nothing has been saved yet")).to_be_visible()
    assert not served.source.request("patterns").lines
    assert page.locator("img[onerror]").count() == 0


def test_the_seed_can_be_downloaded(serve, visit):
    served = serve(fade=0)
    for request in ("send 3x1 3o!", "press step"):
        served.source.request(request)
    page = visit(served.url)
    wait_to_see(page, UPRIGHT)
    open_pane(page, "Patterns")
    with page.expect_download() as download:
        button(page, "Download seed").click()
    assert patterns.parse(download.value.path().read_bytes()).cells == BLINKER


def test_a_playlist_is_built_reordered_and_played(serve, visit):
    served = serve()
    served.source.request("save mine 3x1 3o!")
    page = visit(served.url)
    open_pane(page, "Playlist")
    for title in ("glider", "Soup", "mine", "Boids"):
        add(page, title)
    items = page.locator("#items li")
    type_in(items.nth(0).get_by_label("Seconds"), "600")
    type_in(items.nth(0).get_by_label("Caption"), "Café ouvert!")
    items.nth(1).get_by_label("Rule").select_option(label="HighLife")
    expect(items.nth(3).get_by_label("Rule")).to_have_count(0)
    button(page, "Move up: Boids").click()
    expect(button(page, "Move up: Boids")).to_be_focused()
    page.keyboard.press("Enter")
    button(page, "Remove: mine").click()
    lines = ["library glider 600 - CAFE OUVERT!", "mode boids 30 -", "soup - 30 B36/S23"]
    wait_to_list(page, served, lines)
    page.reload()
    open_pane(page, "Playlist")
    expect(items.locator("bdi")).to_have_text(["glider", "Boids", "Soup"])
    expect(items.nth(0).get_by_label("Caption")).to_have_value("CAFE OUVERT!")
    expect(page.locator("#items [aria-current=true] bdi")).to_have_text("glider")
    button(page, "Play the next").click()
    expect(page.locator("#items [aria-current=true] bdi")).to_have_text("Boids")
    assert status(served)["mode"] == "boids"
    page.get_by_label("Order", exact=True).select_option("shuffled")
    wait_for(page, lambda: served.source.request("stored").values, {"playlist_order": "shuffled"})


def test_an_item_that_is_refused_says_why_and_changes_nothing(serve, visit):
    served = serve()
    page = visit(served.url)
    open_pane(page, "Playlist")
    add(page, "glider")
    wait_to_list(page, served, ["library glider 30 -"])
    type_in(page.get_by_label("Caption"), "<b>")
    expect(page.get_by_role("alert")).to_contain_text("cannot spell '<'")
    expect(page.get_by_label("Caption")).to_have_attribute("aria-invalid", "true")
    add(page, "pulsar")  # which is 13 wide
    expect(page.get_by_role("alert")).to_contain_text("Item 2, pulsar")
    expect(page.locator("#items li")).to_have_count(1)
    type_in(page.get_by_role("spinbutton", name="Seconds"), "5")
    expect(page.get_by_role("alert")).to_be_empty()
    wait_to_list(page, served, ["library glider 5 -"])
    expect(page.get_by_label("Caption")).to_have_value("<b>")  # still there to be corrected
    type_in(page.get_by_label("Caption"), "b")
    expect(page.get_by_label("Caption")).to_have_value("B")
    wait_to_list(page, served, ["library glider 5 - B"])


def test_an_item_that_can_no_longer_be_played_costs_an_edit_one_click(serve, visit):
    served = serve()
    for request in (
        *("set edges=infinite", "playlist new", "item library pulsar 600", "item soup - 600"),
        *("playlist save", "set edges=torus"),
    ):
        served.source.request(request)
    page = visit(served.url)
    open_pane(page, "Playlist")
    caption = page.get_by_label("Caption").nth(1)
    type_in(caption, "Soup")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("pulsar: 13x13 does not fit")
    button(dialog, "Cancel").click()
    expect(caption).to_have_attribute("aria-invalid", "true")
    expect(caption).to_have_value("Soup")
    assert served.source.request("playlist").lines == ["library pulsar 600 -", "soup - 600 -"]
    type_in(caption, "Hot soup")
    button(dialog, "Go on without it").click()
    wait_to_list(page, served, ["soup - 600 - HOT SOUP"])


def test_deleting_a_listed_pattern_warns_and_marks_its_row(serve, visit):
    served = serve()
    for request in (
        *("save one 3x1 3o!", "save two 3x1 3o!", "playlist new"),
        *("item soup - 600", "item saved one 9", "playlist save"),
    ):
        served.source.request(request)
    page = visit(served.url)
    open_pane(page, "Patterns")
    button(page, "Delete two").click()
    expect(page.locator("#question-text")).to_have_text("Delete two from the board?")
    button(page, "Keep it").click()
    button(page, "Delete one").click()
    expect(page.get_by_role("dialog")).to_contain_text("The playlist uses it")
    button(page, "Delete it").click()
    open_pane(page, "Playlist")
    expect(page.locator("#items .why")).to_have_text(
        ["", "Passed over. one: no such saved pattern."]
    )
    button(page, "Go on without it").click()
    wait_to_list(page, served, ["soup - 600 -"])


def test_items_whose_patterns_were_deleted_can_be_removed(serve, visit):
    served = serve()
    for request in (
        *("save one 3x1 3o!", "save two 3x1 3o!", "playlist new"),
        *("item saved one 9", "item saved two 9", "item soup - 9", "playlist save"),
        *("delete one", "delete two"),
    ):
        served.source.request(request)
    page = visit(served.url)
    open_pane(page, "Playlist")
    button(page, "Remove: one (deleted)").click()
    expect(page.get_by_role("dialog")).to_contain_text("two (deleted)")
    button(page.get_by_role("dialog"), "Go on without it").click()
    wait_to_list(page, served, ["soup - 9 -"])

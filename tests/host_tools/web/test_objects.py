"""The page lists the objects on the wall, and shows where they are."""

import pytest
from playwright.sync_api import expect

from host_tools.web.browsing import HOSTILE, click, open_pane, ringed, wait_for
from lifeboard_tools import patterns
from lifeboard_tools.device.client import Client
from lifeboard_tools.device.link import RefusedError, Reply
from lifeboard_tools.web.objects import describe
from support import oracle

pytestmark = pytest.mark.slow

BLOCKS = {(x + left, y) for left in (1, 9) for x in (0, 1) for y in (1, 2)}
BLINKER = {(1, 7), (2, 7), (3, 7)}
CORNER_GLIDER = {(10, 9), (11, 10), (9, 11), (10, 11), (11, 11)}  # about to cross both edges
# A still life that is too rare to have a name here: a very long barge, made longer.
RARE = {(2 + n, 3 + n) for n in range(6)} | {(3 + n, 2 + n) for n in range(6)}


def plant(served, cells):
    served.source.send(patterns.CellPattern(12, 12, frozenset(cells), None))


def entry(page, name):
    return page.locator("#objects button").filter(has_text=name)


def spy_on(served, monkeypatch, change=lambda reply: None):
    """Return a list that gains each request. `change` may alter the reply to `status`."""
    exchange, requests = served.source._exchange, []

    def watched(line):
        requests.append(line)
        reply = exchange(line)
        if line == "status":
            change(reply.values)
        return reply

    monkeypatch.setattr(served.source, "_exchange", watched)
    return requests


@pytest.mark.parametrize("attached", [False, True], ids=["simulated", "attached"])
def test_each_kind_is_listed_and_is_ringed_while_it_is_pointed_at(serve, visit, attached):
    served = serve(attached=attached)
    plant(served, BLOCKS | BLINKER)
    page = visit(served.url)
    expect(page.locator("#objects .name")).to_have_text(["Block", "Blinker"])
    expect(page.locator("#objects .count")).to_have_text(["× 2", "× 1"])
    expect(entry(page, "Block")).to_contain_text("never changes")
    expect(entry(page, "Blinker")).to_contain_text("repeats every 2 generations")
    expect(entry(page, "Block").locator("circle")).to_have_count(4)
    for name, cells in (("Block", BLOCKS), ("Blinker", BLINKER)):
        entry(page, name).hover()
        wait_for(page, lambda: ringed(page), cells)
    page.mouse.move(0, 0)
    wait_for(page, lambda: ringed(page), set())


def test_the_keyboard_follows_a_glider_across_the_edges(serve, visit):
    served = serve()
    plant(served, CORNER_GLIDER)
    page = visit(served.url)
    expect(entry(page, "Glider")).to_contain_text("1 cell in 4 generations")
    page.get_by_role("tab", name="Guide").press("Tab")
    for generation in range(6):
        expect(page.locator("#generation")).to_have_text(str(generation))
        wait_for(page, lambda: ringed(page), oracle.evolve(CORNER_GLIDER, generation))
        page.keyboard.press("s")
    page.keyboard.press("Escape")
    wait_for(page, lambda: ringed(page), set())


@pytest.mark.parametrize("size", [(320, 568), (568, 320)], ids=str)
def test_a_tap_brings_the_wall_into_view_and_lasts_until_the_next(serve, visit, size):
    served = serve()
    plant(served, BLOCKS)
    page = visit(served.url, size, phone=True)
    entry(page, "Block").tap()
    expect(page.locator("#panel")).to_be_in_viewport(ratio=0.95)
    expect(entry(page, "Block")).to_have_attribute("aria-pressed", "true")
    wait_for(page, lambda: ringed(page), BLOCKS)
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
    entry(page, "Block").tap()
    wait_for(page, lambda: ringed(page), set())


def test_the_board_is_asked_for_places_only_while_someone_looks(serve, visit, monkeypatch):
    def stops_asking():
        requests.clear()
        served.wait_ms(1500)
        return "status" in requests and "objects" not in requests

    served = serve()
    plant(served, BLOCKS)
    requests = spy_on(served, monkeypatch)
    page, other = visit(served.url), visit(served.url)
    expect(entry(page, "Block")).to_be_visible()
    assert "objects" not in requests
    entry(page, "Block").click()
    wait_for(page, lambda: ringed(page), BLOCKS)
    assert not ringed(other)
    page.close()
    wait_for(other, stops_asking, True)
    entry(other, "Block").click()
    wait_for(other, lambda: ringed(other), BLOCKS)
    click(other, {(5, 5)})
    wait_for(other, stops_asking, True)


def test_an_object_with_no_name_goes_by_its_kind_and_code(serve, visit):
    served = serve()
    plant(served, RARE)
    page = visit(served.url)
    expect(page.locator("#objects .name")).to_contain_text("Still life xs12_")
    expect(page.locator("#objects circle")).to_have_count(12)


@pytest.mark.parametrize(
    ("pattern", "outcome"), [("block", "It never changes."), ("glider", "It travels round")]
)
def test_outcomes_are_in_a_pupils_words(serve, visit, pattern, outcome):
    served = serve(hold_ms=200, speed=6)
    served.source.send(patterns.load(pattern))
    expect(visit(served.url).locator("#outcome")).to_contain_text(outcome)


def test_it_says_why_there_is_no_list(serve, visit):
    served = serve()
    page = visit(served.url)
    note = page.locator("#census-note")
    for request, why in {
        "send 3x3 b2o$2o$bo!": "still changing",
        "press clear": "no cell is alive",
        "send 2x2 /2/3 2A$2A!": "under this rule",
        "set naming=off": "turned off",
    }.items():
        served.source.request(request)
        expect(note).to_contain_text(why)
    served.source.request("choose mode boids")
    expect(note).to_be_hidden()


def test_the_guide_explains_the_gold_only_on_a_wall_that_spells(serve, visit):
    served = serve(naming="spell")
    about = visit(served.url).locator("#about")
    expect(about).to_contain_text("in gold")
    served.source.request("set naming=quiet")
    expect(about).not_to_contain_text("in gold")


def test_it_says_when_the_board_has_no_room_to_name_them(serve, visit, monkeypatch):
    served = serve()
    spy_on(served, monkeypatch, lambda status: status.update(objects=None, census="no room"))
    expect(visit(served.url).locator("#census-note")).to_contain_text("too little memory")


def test_objects_too_fast_to_follow_stay_listed_and_it_says_to_pause(serve, visit, monkeypatch):
    def refuse(_):
        raise RefusedError("objects: they are moving too fast to follow. Pause, and ask again.")

    served = serve()
    plant(served, BLOCKS)
    page = visit(served.url)
    with monkeypatch.context() as patch:
        patch.setattr(Client, "object_cells", refuse)
        entry(page, "Block").click()
        expect(page.locator("#census-note")).to_contain_text("Pause to see them")
        assert not ringed(page)
    wait_for(page, lambda: ringed(page), BLOCKS)


def test_a_name_stays_text_and_a_code_that_cannot_be_read_has_no_picture(serve, visit, monkeypatch):
    odd = {"apgcode": "ov_s99", "name": HOSTILE, "period": 1, "speed": None, "count": 1}
    served = serve()
    spy_on(served, monkeypatch, lambda status: status.update(objects=[odd], census="known"))
    page = visit(served.url)
    expect(page.locator("#objects .name")).to_have_text(HOSTILE)
    assert page.locator("#objects circle, img[onerror]").count() == 0


def test_the_library_is_grouped_and_a_playlist_is_offered_only_the_boards_own(serve, visit):
    page = visit(serve().url)
    open_pane(page, "Patterns")
    for group, name in {"Spaceships": "lwss", "Oscillators": "toad", "Still lifes": "pond"}.items():
        assert name in page.locator(f"#library [label='{group}'] option").all_text_contents()
    page.get_by_label("Library pattern").select_option("pond")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator("#objects .name")).to_have_text(["Pond"])
    addable = page.locator("#addable option").all_text_contents()
    assert "toad" in addable and "pond" not in addable


def test_the_lines_of_one_kind_are_joined():
    reply = Reply(["xp2_7 0,0 1,0", "xs4_33 5,5 6,5 5,6 6,6", "xp2_7 11,0"], {})
    assert Client(lambda _: reply).object_cells() == {
        "xp2_7": [(0, 0), (1, 0), (11, 0)],
        "xs4_33": [(5, 5), (6, 5), (5, 6), (6, 6)],
    }


def test_the_list_is_only_in_life_and_does_not_call_a_still_world_changing():
    assert describe({"mode": "teach"}) is None
    stripes = {"mode": "life", "objects": None, "census": "changing", "outcome": "still"}
    assert "edges" in describe(stripes)["note"]

"""The games on the page: whose turn it is, and that none is lost without warning."""

import pytest
from playwright.sync_api import expect

from host_tools.web.browsing import button, click, drop, status, wait_for

pytestmark = pytest.mark.slow


def begin(serve, visit, **settings):
    """A game of Domineering for two, in which one move has been made."""
    served = serve(**{"mode": "domineering", "players": 2} | settings)
    page = visit(served.url)
    expect(page.locator("#hint")).to_contain_text("Blue to move")
    click(page, {(0, 0)})
    expect(page.locator("#generation")).to_have_text("1")
    return served, page


def test_a_game_chosen_on_the_page_explains_itself_and_is_played_by_clicking(serve, visit):
    served = serve()
    page = visit(served.url)
    page.get_by_role("combobox", name="Mode").select_option(label="Domineering")
    expect(page.locator("#hint")).to_contain_text("Your move: you are blue")
    expect(page.locator("#hint")).to_contain_text("lay a domino")
    expect(page.locator("#players [aria-current=true]")).to_contain_text("You")
    page.get_by_role("combobox", name="Game").select_option(label="Two players, full")
    expect(page.locator("#hint")).to_contain_text("Blue to move")
    served.source.request("choose mode domineering")  # cuts short the spelling of the game's name
    served.wait_ms(300)
    click(page, {(0, 0)})
    expect(page.locator("#outcome")).to_have_text("Amber to move")
    expect(page.locator("#players [aria-current=true]")).to_contain_text("Amber")
    expect(page.locator("#generation")).to_have_text("1")


def test_nim_is_played_to_its_end(serve, visit):
    page = visit(serve(mode="nim", players=2).url)
    expect(page.locator("#hint")).to_contain_text("take it and all those above it")
    for heap, x in enumerate((1, 4, 7, 10)):
        click(page, {(x, 10)})
        expect(page.locator("#generation")).to_have_text(str(heap + 1))
    expect(page.locator("#hint")).to_contain_text("Amber wins!")
    expect(page.locator("#population")).to_have_text("0 0 0 0")


def test_nothing_ends_a_game_without_asking(serve, visit):
    served, page = begin(serve, visit)
    mode = page.get_by_role("combobox", name="Mode")
    endings = [button(page, name).click for name in ("run", "restart", "clear", "random", "rule")]
    endings += [
        lambda: page.keyboard.press("m"),
        lambda: mode.select_option("life"),
        lambda: drop(page, "blinker", "3o!"),
    ]
    for ending in endings:
        ending()
        button(page, "Keep playing").click()
    served.wait_ms(300)
    now = status(served)
    assert (now["mode"], now["moves"], now["show"]) == ("domineering", 1, False)
    expect(mode).to_have_value("domineering")
    button(page, "run").click()
    button(page, "Give it up").click()
    expect(page.locator("#hint")).to_contain_text("The board is playing itself")
    expect(page.locator("#outcome")).to_have_text("The board plays itself")


def test_taking_a_move_back_needs_no_asking(serve, visit):
    _, page = begin(serve, visit)
    button(page, "back").click()
    expect(page.locator("#generation")).to_have_text("0")


@pytest.mark.parametrize("locked", [[], ["mode"]])
def test_the_board_counts_down_before_it_takes_over(serve, visit, locked):
    served, page = begin(serve, visit, give_way_s=120, locked=locked)
    expect(page.locator("#countdown")).to_be_empty()
    served.wait_ms(500)
    with served.server.paused():
        served.sim.skip(91_000)
    expect(page.locator("#countdown")).to_contain_text("The board takes over in 0:")
    button(page, "Keep my game").click()
    expect(page.locator("#countdown")).to_be_empty()
    now = status(served)
    assert (now["moves"], now["show"], now["untouched_s"] < 90) == (1, False, True)
    with served.server.paused():
        served.sim.skip(121_000)
    wait_for(page, lambda: status(served)["show"], True)
    expect(page.locator("#hint")).to_contain_text("The board is playing itself")


def test_the_countdown_knows_when_a_reset_would_end_the_game(serve, visit):
    served, page = begin(serve, visit, give_way_s=0, reset_s=25)
    expect(page.locator("#countdown")).to_be_empty()  # a reset returns to this very game
    served.source.request("set mode=life")
    served.source.request("choose mode domineering")
    expect(page.locator("#hint")).to_contain_text("Blue to move")
    click(page, {(0, 0)})
    expect(page.locator("#countdown")).to_contain_text("The board takes over")

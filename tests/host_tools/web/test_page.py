"""The page in headless Chromium: the panel, patterns in and out, and the keyboard."""

import pytest
from playwright.sync_api import expect

from host_tools.web.browsing import (
    HOSTILE,
    UPRIGHT,
    button,
    click,
    drop,
    levers,
    open_pane,
    paste,
    points,
    setting,
    status,
    type_in,
    wait_for,
    wait_to_see,
)
from lifeboard_tools import patterns
from lifeboard_tools.sim import conversation
from support import BLINKER, PULSAR, board

# Changes one thing at a time, and counts the steps that differ from a panel drawn afresh.
PATCHES = """async (honeycomb) => {
  const { Panel } = await import("./panel.js");
  const layout = { width: 14, height: 13, honeycomb, bank: honeycomb ? [0, 0, 13, 12] : null };
  const make = () => {
    const canvas = document.body.appendChild(document.createElement("canvas"));
    Object.assign(canvas.style, { position: "fixed", width: "330px", height: "280px" });
    return new Panel(canvas, layout);
  };
  const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const [patched, colours] = [make(), new Uint8Array(3 * 14 * 13).map((_, at) => (at % 5) * 60)];
  const parts = { closed: [], faults: [] };
  let [cursor, picked, wrong] = [null, [], 0];
  const show = (panel) => {
    panel.showLights(colours, 0);
    panel.showParts(structuredClone(parts));
    panel.showCursor(cursor);
    panel.pickOut(picked);
  };
  for (const change of [
    () => {},
    () => colours.fill(252, 3 * 104, 3 * 105),
    () => colours.fill(0, 3 * 104, 3 * 105),
    () => colours.fill(0, 0, 3),
    () => parts.closed.push([13, 12]),
    () => parts.closed.pop(),
    () => parts.faults.push([3, 3, ["diode"]]),
    () => (cursor = [8, 9]),
    () => (cursor = null),
    () => (picked = [[6, 7], [13, 0]]),
    () => colours.fill(252, 3 * 104, 3 * 105),
    () => (picked = []),
  ]) {
    change();
    const fresh = make();
    [patched, fresh].forEach(show);
    await drawn();
    const [one, other] = [patched, fresh].map(({ pen }) => pen.getImageData(0, 0, 330, 280).data);
    wrong += one.some((level, at) => level !== other[at]);
  }
  return wrong;
}"""


def test_a_blinker_clicked_onto_the_switches_oscillates(serve, visit):
    page = visit(serve(hold_ms=200, fade=0).url)
    click(page, BLINKER)
    for picture in (UPRIGHT, BLINKER, UPRIGHT, BLINKER):
        wait_to_see(page, picture)
    expect(page.locator("#population")).to_have_text("3")
    expect(page.locator("#outcome")).to_contain_text("repeats every 2 generations")


def test_a_page_with_a_secret_address_plays_too(serve, visit):
    page = visit(serve(shared=True, fade=0).url)
    click(page, BLINKER)
    wait_to_see(page, BLINKER)


def test_a_cell_with_no_led_has_no_ball(serve, visit):
    rows = [[-1 if (x, y) == (5, 5) else 12 * y + x for x in range(12)] for y in range(12)]
    no_path = dict.fromkeys(("start", "direction", "serpentine"))
    served = serve(board(leds=no_path | {"map": rows}), attached=True, fade=0)
    page = visit(served.url)
    for x, y in UPRIGHT:
        served.source.request(f"flip {x} {y}")
    wait_to_see(page, UPRIGHT - {(5, 5)})


def test_a_brightness_knob_that_is_not_fitted_works_the_dimmer(serve, visit):
    served = serve("panel16")
    page = visit(served.url)
    page.get_by_role("slider", name="brightness").press("Home")
    wait_for(page, lambda: served.source.request("stored").values, {"dimmer": 5})


def test_a_bad_file_is_explained_and_names_stay_text(serve, visit):
    page = visit(serve(board(name=HOSTILE)).url)
    drop(page, HOSTILE, "<!doctype html><p>Not found")
    expect(page.get_by_role("alert")).to_have_text(
        f"{HOSTILE}: this is an HTML page, not a pattern. Download the raw RLE file instead."
    )
    drop(page, HOSTILE, f"#N {HOSTILE}\n#C {HOSTILE}\nx = 3, y = 1\n3o!")
    expect(page.get_by_role("alert")).to_have_text(f"{HOSTILE}: sent 3 live cells.")
    expect(page.locator("#board")).to_contain_text(HOSTILE)
    assert page.locator("img[onerror]").count() == 0


def test_the_keyboard_alone_sets_steps_and_downloads(serve, visit):
    page = visit(serve().url)
    for key in ("Tab", "Space", "ArrowLeft", "Space", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    wait_to_see(page, BLINKER)
    page.keyboard.press("s")
    wait_to_see(page, UPRIGHT)
    open_pane(page, "Patterns")
    with page.expect_download() as download:
        page.get_by_text("Download RLE").press("Enter")
    assert patterns.parse(download.value.path().read_bytes()).cells == UPRIGHT


def test_a_download_is_the_whole_pattern_or_is_called_a_part(serve, visit, monkeypatch):
    def downloaded():
        with page.expect_download() as download:
            page.get_by_text("Download RLE").click()
        return patterns.parse(download.value.path().read_bytes()).cells

    served = serve(edges="infinite")
    served.source.send(patterns.load("pulsar"))
    page = visit(served.url)
    open_pane(page, "Patterns")
    assert downloaded() == PULSAR
    expect(page.get_by_role("alert")).to_be_empty()
    # As with the first release's firmware, to which `cells` is an unknown request.
    request = conversation.request
    monkeypatch.setattr(
        conversation, "request", lambda usb, line: request(usb, line.replace("cells", "?"))
    )
    assert len(downloaded()) == 36
    expect(page.get_by_role("alert")).to_contain_text("part of the pattern")


def test_a_world_that_is_empty_or_paused_is_not_called_changing(serve, visit):
    served = serve()
    page = visit(served.url)
    expect(page.locator("#outcome")).to_have_text("It is still changing.")
    served.source.request("press run")
    expect(page.locator("#outcome")).to_have_text("Paused")
    served.source.request("press clear")
    expect(page.locator("#outcome")).to_have_text("Empty")


def test_a_screen_reader_hears_that_the_switch_has_moved(serve, visit):
    page = visit(serve().url)
    page.keyboard.press("Tab")
    for state in ("closed", "open"):
        page.keyboard.press("Space")
        expect(page.locator("#cursor")).to_have_text(f"Column 6, row 6: switch {state}")


def test_restoring_the_power_withdraws_the_complaint(serve, visit):
    page = visit(serve().url)
    open_pane(page, "Faults")
    page.get_by_text("Cut the power").click()
    expect(page.locator("#trouble")).to_contain_text("The power is off")
    drop(page, "dot", "o")
    expect(page.get_by_role("alert")).to_contain_text("The power is off")
    page.get_by_text("Restore the power").click()
    expect(page.get_by_role("alert")).to_be_empty()
    drop(page, "dot", "o")
    expect(page.get_by_role("alert")).to_have_text("dot: sent 1 live cell.")


@pytest.mark.parametrize("honeycomb", [False, True])
def test_painting_what_changed_gives_the_same_pixels_as_painting_all(serve, visit, honeycomb):
    assert visit(serve().url).evaluate(PATCHES, honeycomb) == 0


def test_a_drag_reaches_an_attached_board_and_outlasts_a_reload(serve, visit):
    served = serve(attached=True)
    page = visit(served.url)
    first, _, last = points(page, BLINKER)
    page.mouse.move(*first)
    page.mouse.down()
    page.mouse.move(*last)
    page.mouse.up()
    wait_to_see(page, BLINKER)
    page.reload()
    wait_to_see(page, BLINKER)
    expect(page.get_by_role("tab", name="Faults")).to_be_hidden()
    assert served.source.request("switches").lines[5] == "....ooo....."


def test_play_plays_even_when_the_panel_was_paused(serve, visit):
    served = serve(hold_ms=200)
    page = visit(served.url)
    run = button(page, "run")
    expect(run).to_have_attribute("aria-pressed", "true")
    run.click()
    expect(run).to_contain_text("paused")
    expect(run).to_have_attribute("aria-pressed", "false")
    open_pane(page, "Patterns")
    page.get_by_label("Library pattern").select_option("blinker")
    button(page, "Play").click()
    expect(page.locator("#outcome")).to_contain_text("repeats every 2 generations")
    expect(run).not_to_contain_text("paused")


@pytest.mark.parametrize("nothing", ["0", "...", "x = 0, y = 0\n!"])
def test_pasting_a_pattern_with_no_cells_is_refused(serve, visit, nothing):
    served = serve()
    page = visit(served.url)
    paste(page, "3o!")
    wait_to_see(page, BLINKER)
    paste(page, nothing)
    expect(page.get_by_role("alert")).to_have_class("error")
    assert status(served)["population"] == 3


def test_the_printed_keys_work_after_choosing_from_a_drop_down(serve, visit):
    served = serve(hold_ms=200)
    page = visit(served.url)
    edges = setting(page, "edges").get_by_role("combobox")
    edges.focus()
    edges.select_option("infinite")
    wait_for(page, lambda: status(served)["edges"], "infinite")
    page.keyboard.press("p")
    expect(button(page, "run")).to_contain_text("paused")
    expect(edges).to_have_value("infinite")
    assert served.source.request("stored").values == {"edges": "infinite"}


def test_a_pattern_pasted_after_editing_the_speed_is_played(serve, visit):
    page = visit(serve().url)
    speed = setting(page, "speed").get_by_role("spinbutton")
    speed.fill("")
    paste(page, "2")
    expect(speed).to_have_value("2")
    speed.press("Enter")
    paste(page, "3o!")
    wait_to_see(page, BLINKER)
    expect(speed).to_have_value("2")


def test_a_name_may_be_typed_or_pasted_without_working_the_controls(serve, visit):
    served = serve()
    page = visit(served.url)
    open_pane(page, "Patterns")
    page.get_by_label("Your name").press_sequentially("mum, ")
    paste(page, "bob!")
    expect(page.get_by_label("Your name")).to_have_value("mum, bob!")
    click(page, {(0, 0)})
    wait_to_see(page, {(0, 0)})
    assert (status(served)["mode"], status(served)["touches"]) == ("life", 1)


def test_space_works_the_lever_that_was_last_clicked(serve, visit):
    served = serve()
    page = visit(served.url)
    click(page, {(1, 2), (9, 9)})
    wait_to_see(page, {(1, 2), (9, 9)})
    page.keyboard.press("Space")
    wait_to_see(page, {(1, 2)})


def test_a_held_key_steps_once_and_alt_is_left_to_the_browser(serve, visit):
    served = serve()
    page = visit(served.url)
    paste(page, "3o!")
    wait_to_see(page, BLINKER)
    button(page, "step").focus()
    for key in ("Enter", "Space", "s"):
        for _ in range(20):  # all but the first are repeats
            page.keyboard.down(key)
        page.keyboard.up(key)
    page.keyboard.press("Alt+c")
    page.keyboard.press("s")  # this waits its turn behind any others
    wait_for(page, lambda: served.source.view().parts["held"] or status(served)["generation"], 4)
    served.wait_ms(1000)
    assert (status(served)["generation"], status(served)["population"]) == (4, 3)


def test_a_speed_that_is_nudged_up_and_down_again_reads_as_it_did(serve, visit):
    served = serve()
    page = visit(served.url)
    knob = page.get_by_role("slider", name="speed", exact=True)
    page.keyboard.press("]")
    expect(knob).not_to_have_attribute("aria-valuetext", "3/s")
    page.keyboard.press("[")
    expect(knob).to_have_attribute("aria-valuetext", "3/s")
    expect(setting(page, "speed").locator(".in-force")).to_be_empty()


def test_the_speed_knob_starts_from_the_speed_in_force(serve, visit):
    served = serve()
    page = visit(served.url)
    knob = page.get_by_role("slider", name="speed", exact=True)
    expect(knob).to_contain_text("3/s")
    page.keyboard.press("]")
    wait_for(page, lambda: 3.2 < status(served)["in_force"]["speed"] < 3.6, True)
    type_in(setting(page, "speed").get_by_role("spinbutton"), "0.25")
    expect(knob).to_have_attribute("aria-valuenow", "0")
    expect(knob).to_have_attribute("aria-valuetext", "0.25/s")


def test_a_knob_can_be_turned_again_to_where_it_was_left(serve, visit):
    served = serve()
    page = visit(served.url)
    knob = page.get_by_role("slider", name="speed", exact=True)
    for _ in range(2):
        expect(knob).to_have_attribute("aria-valuenow", "69")  # as 3 is 0.25 + 5.75 × 0.69²
        knob.press("End")
        expect(knob).to_have_attribute("aria-valuetext", "6/s")
        served.wait_ms(1500)
        served.source.request("set speed=3")


def test_what_was_displaced_can_be_had_back_and_the_levers_lowered(serve, visit):
    served = serve(fade=0)
    page = visit(served.url)
    open_pane(page, "Patterns")
    click(page, UPRIGHT)
    wait_to_see(page, UPRIGHT)
    paste(page, "3o!")
    wait_to_see(page, BLINKER)
    served.source.request("press next")
    expect(page.locator("#hint")).to_contain_text("playing by itself")
    button(page, "My last pattern").click()
    wait_to_see(page, BLINKER)
    button(page, "random").click()
    wait_for(page, lambda: status(served)["population"] > 10, True)
    button(page, "The levers").click()
    wait_to_see(page, UPRIGHT)
    button(page, "Lower all levers").click()
    wait_to_see(page, set())
    assert not levers(served)


def test_a_gun_on_the_infinite_plane_is_not_called_settled(serve, visit):
    served = serve(board(grid={"max_speed": 60}), edges="infinite", speed=60, pause_at=200)
    page = visit(served.url)
    open_pane(page, "Patterns")
    page.get_by_label("Library pattern").select_option("gosper-gun")
    button(page, "Play").click()
    expect(page.locator("#generation")).to_have_text("200")
    expect(page.locator("#outcome")).to_have_text("Paused")  # and not "Settled"

"""The page on small screens, and under fingers."""

import pytest
from playwright.sync_api import expect

from host_tools.web.browsing import button, click, levers, open_pane, points, status, wait_for
from support import BLINKER, board

pytestmark = pytest.mark.slow

PHONE = (390, 844)
SCREENS = [(1366, 650), (1240, 650), (870, 700), (844, 390), (568, 320), PHONE, (320, 568)]
MARK = (11, 11)
NINE_CONTROLS = ["run", "step", "back", "restart", "clear", "random", "rule", "mode", "next"]

# Says what is off the screen, cut short, or too near another label.
OUT_OF_REACH = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const faults = [];
  const { clientWidth, clientHeight, scrollWidth } = document.documentElement;
  for (const part of all("#panel, .control, .knob, #hint")) {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    if (left < 0 || top < 0 || right > clientWidth || bottom > clientHeight) {
      faults.push(`off the screen: ${part.id || part.textContent}`);
    }
  }
  for (const part of all("#caption, #console")) {
    if (part.scrollHeight > part.clientHeight + 1) faults.push(`cut short: ${part.id}`);
  }
  if (scrollWidth > clientWidth) faults.push("it scrolls sideways");
  const labels = all(".control, .knob").map((part) => {
    const range = document.createRange();
    range.selectNodeContents(part.childNodes[1]);
    return [part.ariaLabel, range.getBoundingClientRect()];
  });
  for (const [name, one] of labels) {
    for (const [next, other] of labels) {
      const gap = other.left - one.right;
      const isLevel = one.top < other.bottom && other.top < one.bottom;
      if (isLevel && one.left < other.left && gap < 3) faults.push(`${name} runs into ${next}`);
    }
  }
  return faults;
}"""


def swipe(page, *paths, rest_ms=0):
    """Put a finger down at the start of each path, move them together to the ends, and lift."""
    screen = page.context.new_cdp_session(page)

    def touch(kind, part, fingers=None):
        places = [
            {"id": finger, "x": x0 + (x1 - x0) * part, "y": y0 + (y1 - y0) * part}
            for finger, ((x0, y0), (x1, y1)) in enumerate(paths[:fingers])
        ]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": places})

    for fingers in range(len(paths)):
        touch("touchStart", 0, fingers + 1)
    page.wait_for_timeout(rest_ms)
    for step in range(1, 5):
        touch("touchMove", step / 4)
    touch("touchEnd", 1, 0)


def assert_untouched(page, served):
    """Flip one lever. It comes after all that the page has sent, and must be the only touch."""
    page.evaluate(
        "(cell) => import('./connection.js').then((it) => it.send('lever', ...cell, true))", MARK
    )
    wait_for(page, lambda: MARK in levers(served), True)
    served.wait_ms(300)
    assert (levers(served), status(served)["touches"]) == ({MARK}, 1)


@pytest.mark.parametrize("size", SCREENS, ids=str)
def test_all_is_in_reach_in_every_mode(serve, visit, size):
    served = serve(give_way_s=25)
    page = visit(served.url, size, phone=size[0] < 860)
    button(page, "run").click()  # so that it says "paused"
    for mode in ("life", "teach", "boids", "life3d", "nim", "domineering"):
        served.source.request(f"choose mode {mode}")
        expect(page.locator("#mode")).to_have_value(mode)
        assert page.evaluate(OUT_OF_REACH) == []
    click(page, {(0, 0)})
    expect(button(page, "Keep my game")).to_be_visible()
    assert page.evaluate(OUT_OF_REACH) == []
    for request in ("choose mode life", "sleep", "press run"):
        served.source.request(request)
    expect(button(page, "Keep it awake")).to_be_visible()
    assert page.evaluate(OUT_OF_REACH) == []
    for pane in ("Patterns", "Playlist", "Settings", "Faults"):
        open_pane(page, pane)
        assert "it scrolls sideways" not in page.evaluate(OUT_OF_REACH)


@pytest.mark.parametrize(
    "values",
    [board("panel32x8"), board("honeycomb"), board(switches={"controls": NINE_CONTROLS})],
    ids=["wide", "honeycomb", "nine controls"],
)
def test_all_is_in_reach_on_other_panels(serve, visit, values):
    page = visit(serve(values).url)
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        assert (width, page.evaluate(OUT_OF_REACH)) == (width, [])


def test_a_phone_on_its_side_shows_that_more_lies_below(serve, visit):
    page = visit(serve().url, (844, 390), phone=True)
    more = page.get_by_role("link", name="More")
    expect(more).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#tabs")).not_to_be_in_viewport()
    more.tap()
    expect(page.locator("#tabs")).to_be_in_viewport()


def test_a_finger_taps_and_draws(serve, visit):
    served = serve()
    page = visit(served.url, PHONE, phone=True)
    page.touchscreen.tap(*points(page, {(1, 1)})[0])
    first, _, last = points(page, BLINKER)
    swipe(page, (first, last))
    swipe(page, points(page, {(9, 3), (9, 5)})[::-1], rest_ms=600)
    wait_for(page, lambda: levers(served), {(1, 1), (9, 3), (9, 4), (9, 5)} | BLINKER)
    assert page.evaluate("scrollY") == 0
    button(page, "step").tap()
    expect(page.locator("#generation")).to_have_text("1")
    served.wait_ms(300)
    assert status(served)["generation"] == 1


@pytest.mark.parametrize("start", ["#panel", "[data-control=clear]", ".knob"])
def test_scrolling_works_nothing(serve, visit, start):
    served = serve()
    page = visit(served.url, PHONE, phone=True)
    box = page.locator(start).first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.7
    swipe(page, ((x, y), (x + 10, y - 200)))
    page.wait_for_function("() => scrollY > 50")
    assert_untouched(page, served)
    assert status(served)["in_force"]["speed"] == 3


def test_pinching_zooms_and_flips_nothing(serve, visit):
    served = serve()
    page = visit(served.url, PHONE, phone=True)
    far_left, left, right, far_right = points(page, {(0, 5), (4, 5), (7, 5), (11, 5)})
    swipe(page, (left, far_left), (right, far_right))
    page.wait_for_function("() => document.body.classList.contains('zoomed')")
    swipe(page, ((100, 150), (30, 150)))  # now this pans
    assert_untouched(page, served)

"""The page in headless Chromium."""

import time

from playwright.sync_api import expect

from lifeboard_tools import patterns
from support import BLINKER, board

PATIENCE_S = 60
UPRIGHT = {(5, 4), (5, 5), (5, 6)}
HOSTILE = "<img src=x onerror=alert(1)>"

expect.set_options(timeout=1000 * PATIENCE_S)

# Each ball's centre, as parts of the canvas's width and height.
CENTRES = """async () => {
  const { Geometry } = await import("./geometry.js");
  const shape = new Geometry({ width: 12, height: 12, bank: [0, 0, 11, 11] });
  return Array.from({ length: 144 }, (_, at) => shape.ball(at % 12, Math.floor(at / 12)))
    .map(([across, down]) => [across / shape.across, down / shape.down]);
}"""
BRIGHT = """(centres) => {
  const canvas = document.querySelector("canvas"), { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  return centres.map(([x, y]) => 4 * (Math.floor(y * height) * width + Math.floor(x * width)))
    .map((at) => Math.max(...data.slice(at, at + 3)) > 200);
}"""
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def points(page, cells):
    centres, box = page.evaluate(CENTRES), page.locator("canvas").bounding_box()
    return [
        (box["x"] + across * box["width"], box["y"] + down * box["height"])
        for across, down in (centres[12 * y + x] for x, y in sorted(cells))
    ]


def wait_to_see(page, cells):
    centres, deadline = page.evaluate(CENTRES), time.monotonic() + PATIENCE_S
    lit = None
    while lit != cells and time.monotonic() < deadline:
        page.wait_for_timeout(30)
        lit = {(at % 12, at // 12) for at, on in enumerate(page.evaluate(BRIGHT, centres)) if on}
    assert lit == cells


def test_a_blinker_clicked_onto_the_switches_oscillates(serve, visit):
    page = visit(serve(hold_ms=200, fade=0).url)
    for point in points(page, BLINKER):
        page.mouse.click(*point)
    for picture in (UPRIGHT, BLINKER, UPRIGHT, BLINKER):
        wait_to_see(page, picture)
    expect(page.locator("#population")).to_have_text("3")
    expect(page.locator("#outcome")).to_contain_text("Repeats every 2")


def test_a_bad_file_is_explained_and_names_stay_text(serve, visit):
    page = visit(serve(board(name=HOSTILE)).url)
    page.evaluate(DROP, [HOSTILE, "<!doctype html><p>Not found"])
    expect(page.get_by_role("alert")).to_have_text(
        f"{HOSTILE}: this is an HTML page, not a pattern. Download the raw RLE file instead."
    )
    page.evaluate(DROP, [HOSTILE, f"#N {HOSTILE}\n#C {HOSTILE}\nx = 3, y = 1\n3o!"])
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
    with page.expect_download() as download:
        page.get_by_text("Download RLE").press("Enter")
    assert patterns.parse(download.value.path().read_bytes()).cells == UPRIGHT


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
    expect(page.locator("#faults")).to_be_hidden()
    assert served.source.request("switches").lines[5] == "....ooo....."

"""`make images`: film and photograph the simulator, for the README and the manual.

To make only some of the pictures, name them: `python docs/images/make.py glider teach`.
The pictures of the browser page need `chromium` on PATH.
"""

import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import Page, expect, sync_playwright

from lifeboard_tools.sim import Frame, Simulator
from lifeboard_tools.sim.record import write_gif

_HERE = Path(__file__).parent
_GLIDER = ((3, 2), (4, 3), (2, 4), (3, 4), (4, 4))
_ARCH = ((4, 7), (4, 6), (4, 5), (5, 5), (6, 5), (6, 6), (6, 7))

_STILL_PITCH = 24  # pixels from ball to ball
_STILL_CORNER = (1, 1, 7, 7)  # the balls that a still shows: left, top, right and bottom edges
_GAP = 12
_CAPTION_HEIGHT = 24


def _save(frames: list[Frame], name: str) -> None:
    write_gif(frames, _HERE / f"{name}.gif", pitch=20)


def _still(frame: Frame) -> Image.Image:
    """Draw the top left corner of the panel, as the films do."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "still.gif"
        write_gif([frame], path, pitch=_STILL_PITCH)
        with Image.open(path) as film:
            left, top, right, bottom = ((edge + 0.5) * _STILL_PITCH for edge in _STILL_CORNER)
            return film.convert("RGB").crop((left, top, right, bottom))


def _save_strip(frames: dict[str, Frame], name: str) -> None:
    """Put stills side by side, each above its caption."""
    stills = {caption: _still(frame) for caption, frame in frames.items()}
    width, height = next(iter(stills.values())).size
    size = (len(stills) * (width + _GAP) + _GAP, _GAP + height + _CAPTION_HEIGHT)
    strip = Image.new("RGB", size, "white")
    pen, font = ImageDraw.Draw(strip), ImageFont.load_default(14)
    for place, (caption, still) in enumerate(stills.items()):
        left = _GAP + place * (width + _GAP)
        strip.paste(still, (left, _GAP))
        middle = (left + width / 2, _GAP + height + _CAPTION_HEIGHT / 2)
        pen.text(middle, caption, "black", font, anchor="mm")
    strip.save(_HERE / f"{name}.jpg", quality=88, subsampling=0)


def _step_through(sim: Simulator, captions: list[str]) -> dict[str, Frame]:
    """Press step for each caption, and keep the picture that was there before."""
    frames = {}
    for caption in captions:
        sim.advance(1500)  # until the fade is over
        frames[caption] = sim.leds
        sim.press("step")
    return frames


def glider() -> None:
    """Someone draws a glider, and steps until it has its first shape again."""
    with Simulator(settings={"hold_ms": 0}) as sim:
        for x, y in _GLIDER:
            sim.flip(x, y)
        _save_strip(_step_through(sim, [f"Generation {n}" for n in range(5)]), "glider")


def teach() -> None:
    """Someone steps a pattern whose prediction has all four colours."""
    with Simulator(settings={"mode": "teach", "hold_ms": 0}) as sim:
        for x, y in ((3, 2), (4, 2), (2, 3), (3, 3), (3, 4), (6, 5)):
            sim.flip(x, y)
        _save_strip(_step_through(sim, ["A pattern", "The prediction", "The result"]), "teach")


@contextmanager
def _paused_page(width: int, height: int) -> Iterator[Page]:
    """Open `lifeboard sim` in a browser, and click run."""
    command = [str(Path(sys.executable).with_name("lifeboard")), "sim", "--no-browser"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):
        try:
            assert server.stdout
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            tab = browser.new_page(viewport={"width": width, "height": height})
            tab.goto(server.stdout.readline().strip())
            tab.get_by_role("button", name="run", exact=True).click(delay=100)
            expect(tab.locator("#outcome")).to_have_text("Paused")
            yield tab
        finally:
            server.terminate()


def _click_balls(tab: Page, cells: Sequence[tuple[int, int]]) -> None:
    box = tab.locator("#panel").bounding_box()
    assert box
    pitch = box["height"] / 13  # twelve balls, and half of one for each margin
    for x, y in cells:
        tab.mouse.click(
            box["x"] + box["width"] / 2 + (x - 5.5) * pitch, box["y"] + (y + 0.9) * pitch
        )
    expect(tab.locator("#generation")).to_have_text("0")
    expect(tab.locator("#population")).to_have_text(str(len(cells)))


def _photograph(tab: Page, name: str, quality: int) -> None:
    """Wait until the page has settled, and the simulator is keeping up, and take its picture."""
    tab.locator("#panel").blur()
    tab.wait_for_timeout(1000)  # until the fade is over
    expect(tab.locator("#pace-name")).to_have_text("Frame rate")
    tab.screenshot(path=_HERE / f"{name}.jpg", quality=quality)


def first_glider() -> None:
    """Someone follows "Getting started" in a browser, as far as the fifth lever."""
    with _paused_page(1100, 760) as tab:
        _click_balls(tab, _GLIDER)
        expect(tab.locator("#guide")).to_contain_text("Glider", ignore_case=True)
        _photograph(tab, "first-glider", quality=70)


def page() -> None:
    """Someone flips seven levers in a browser, and steps through twelve generations."""
    with _paused_page(1440, 840) as tab:
        _click_balls(tab, _ARCH)
        for generation in range(1, 13):
            tab.keyboard.press("s")
            expect(tab.locator("#generation")).to_have_text(str(generation))
        _photograph(tab, "page", quality=82)


def life() -> None:
    """Someone flips seven levers, one after another, and stands back."""
    with Simulator(settings={"speed": 3, "hold_ms": 700}) as sim:
        sim.press("clear")
        frames = sim.advance(300)
        for x, y in _ARCH:
            sim.flip(x, y)
            frames += sim.advance(200)
        _save(frames + sim.advance(7000), "life")


def boids() -> None:
    """Someone builds an obstacle in the flock's way, then makes it a goal."""
    with Simulator(settings={"mode": "boids", "speed": 4}) as sim:
        sim.advance(4000)
        frames = sim.advance(1000)
        for x, y in ((5, 5), (6, 5), (5, 6), (6, 6)):
            sim.flip(x, y)
            frames += sim.advance(200)
        frames += sim.advance(3000)
        sim.request("set boids_switches=goals")
        _save(frames + sim.advance(3000), "boids")


def life3d() -> None:
    """Someone draws a glider under 5766, watches it fly, then asks for a soup."""
    settings = {"mode": "life3d", "life3d_rule": "5766", "speed": 4, "hold_ms": 500}
    with Simulator(settings=settings) as sim:
        sim.press("clear")
        frames = sim.advance(200)
        for x, y in ((4, 3), (5, 4), (5, 5), (4, 5), (3, 5)):
            sim.flip(x, y)
            frames += sim.advance(200)
        frames += sim.advance(2000) + sim.press("random")
        _save(frames + sim.advance(4600), "life3d")


def nim() -> None:
    """Someone takes from two heaps, then reaches for a counter that has gone."""
    with Simulator(settings={"mode": "nim"}) as sim:
        frames = sim.advance(900)
        for x, y in ((0, 4), (3, 10), (9, 10), (0, 0)):
            sim.flip(x, y)
            frames += sim.advance(1750)
        _save(frames, "nim")


def domineering() -> None:
    """Someone lays dominoes until there is no room, and the board celebrates."""
    with Simulator(settings={"mode": "domineering"}) as sim:
        frames = sim.advance(300)
        while not sim.request("status").values["winner"]:
            # The first square that breathes blue, and not a domino's brighter one.
            pixels = sim.leds.pixels
            corners = [(x, y) for y in (0, 3, 6, 9) for x in (0, 3, 6, 9)]
            sim.flip(*next((x, y) for x, y in corners if pixels[y][x][0] < pixels[y][x][2] < 35))
            frames += sim.advance(1270)
        _save(frames + sim.advance(2300), "domineering")


if __name__ == "__main__":
    expect.set_options(timeout=60_000)
    every = (life, boids, life3d, nim, domineering, glider, teach, first_glider, page)
    makers = {maker.__name__: maker for maker in every}
    for wanted in sys.argv[1:] or makers:
        makers[wanted]()

"""Draw LED frames as ping-pong balls, and write them as a GIF."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter

from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.sim.panel.leds import Frame
from lifeboard_tools.sim.screen import on_screen, white_of

FRAME_MS = 50

_PITCH = 32
_LARGEST_SIDE = 768
_BOARD = (10, 11, 14)
_UNLIT = (34, 35, 40)
_COLOURS = 128


def thin(frames: Iterable[Frame]) -> Iterator[Frame]:
    """Yield one frame for each FRAME_MS of time, skipping or repeating frames as needed.

    A gap is filled with the frame before it, which is what the LEDs went on showing.
    """
    due_ms = before = None
    for frame in frames:
        due_ms = frame.time_ms if due_ms is None else due_ms
        while frame.time_ms >= due_ms - 1:
            yield before if before and frame.time_ms >= due_ms + FRAME_MS else frame
            due_ms += FRAME_MS
        before = frame


def _ball(pitch: int) -> tuple[Image.Image, Image.Image]:
    """Draw a ball's outline, and its shading, which is brightest where the shell faces us."""
    size = 4 * pitch
    outline, shading = Image.new("L", (size, size)), Image.new("L", (size, size))
    for y in range(size):
        for x in range(size):
            out = math.hypot(x + 0.5 - size / 2, y + 0.5 - size / 2) / (0.42 * size)
            outline.putpixel((x, y), 255 * (out < 1))
            shading.putpixel((x, y), round(255 * (0.55 + 0.45 * math.sqrt(max(0, 1 - out**2)))))
    return outline.reduce(4), shading.reduce(4).convert("RGB")


def _draw(frames: list[Frame], honeycomb: bool, pitch: int) -> Iterator[Image.Image]:
    """Yield a picture of the panel for each frame, with a glow around the lit balls."""
    rows, columns = len(frames[0].pixels), len(frames[0].pixels[0])
    pitch = max(3, min(pitch, _LARGEST_SIDE // max(rows, columns)))
    down, shift = (round(pitch * math.sqrt(3) / 2), pitch // 2) if honeycomb else (pitch, 0)
    size = ((columns + 1) * pitch + shift, (rows - 1) * down + 2 * pitch)
    outline, shading = _ball(pitch)
    white = white_of(frames)
    for frame in frames:
        light, balls = Image.new("RGB", size), Image.new("RGB", size, _BOARD)
        for y, row in enumerate(frame.pixels):
            for x, led in enumerate(row):
                colour = on_screen(led, white)
                corner = (pitch // 2 + x * pitch + y % 2 * shift, pitch // 2 + y * down)
                shell = tuple(
                    unlit + c * (255 - unlit) // 255
                    for c, unlit in zip(colour, _UNLIT, strict=True)
                )
                balls.paste(
                    ImageChops.multiply(Image.new("RGB", shading.size, shell), shading),
                    corner,
                    outline,
                )
                light.paste(tuple(c * 3 // 5 for c in colour), corner, outline)
        yield ImageChops.screen(balls, light.filter(ImageFilter.GaussianBlur(pitch / 3)))


def write_gif(
    frames: Iterable[Frame], path: str | Path, honeycomb: bool = False, pitch: int = _PITCH
) -> None:
    """Write frames as a looping GIF. Balls are `pitch` pixels apart, or fewer on a large panel."""
    kept = list(thin(frames))
    if not kept:
        raise LifeboardError("The LEDs showed nothing to record.")
    # One palette for the whole film, so that what stands still does not shimmer.
    stills = list(_draw(kept[:: max(1, len(kept) // 12)], honeycomb, pitch))
    strip = Image.new("RGB", (stills[0].width, stills[0].height * len(stills)))
    for at, still in enumerate(stills):
        strip.paste(still, (0, at * still.height))
    palette = strip.quantize(_COLOURS, Image.Quantize.MEDIANCUT, kmeans=2)
    first, *rest = (
        picture.quantize(palette=palette, dither=Image.Dither.NONE)
        for picture in _draw(kept, honeycomb, pitch)
    )
    try:
        first.save(path, "GIF", save_all=True, append_images=rest, duration=FRAME_MS, loop=0)
    except OSError as error:
        raise LifeboardError(f"Cannot write {path}: {error.strerror}.") from None

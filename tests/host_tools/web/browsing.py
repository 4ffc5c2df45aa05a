"""What the page's tests do in a browser: find balls, click them, and see which are lit."""

import time

from playwright.sync_api import expect

from support.waiting import PATIENCE_S

UPRIGHT = {(5, 4), (5, 5), (5, 6)}  # support.BLINKER, a generation on
HOSTILE = "<img src=x onerror=alert(1)>"

expect.set_options(timeout=1000 * PATIENCE_S)

# Each ball's centre on a 12x12 panel, as parts of the canvas's width and height.
_CENTRES = """async () => {
  const { Geometry } = await import("./geometry.js");
  const shape = new Geometry({ width: 12, height: 12, bank: [0, 0, 11, 11] });
  const { width, height } = document.querySelector("canvas");
  const pitch = Math.min(width / shape.across, height / shape.down);
  return Array.from({ length: 144 }, (_, at) => shape.ball(at % 12, Math.floor(at / 12)))
    .map(([across, down]) => [across - shape.across / 2, down - shape.down / 2])
    .map(([across, down]) => [0.5 + (across * pitch) / width, 0.5 + (down * pitch) / height]);
}"""
_BRIGHT = """(centres) => {
  const canvas = document.querySelector("canvas"), { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  return centres.map(([x, y]) => 4 * (Math.floor(y * height) * width + Math.floor(x * width)))
    .map((at) => Math.max(...data.slice(at, at + 3)) > 200);
}"""
# Whether there is white on two sides of each ball, beyond its edge and away from any switch.
_RINGED = """(centres) => {
  const canvas = document.querySelector("canvas"), { width, height } = canvas;
  const pen = canvas.getContext("2d"), radius = 0.47 * (centres[1][0] - centres[0][0]) * width;
  const hasWhite = (x, y) => {
    const { data } = pen.getImageData(Math.round(x) - 1, Math.round(y) - 1, 3, 3);
    return data.some((_, at) => at % 4 === 0 && Math.min(...data.slice(at, at + 3)) > 170);
  };
  const step = radius * Math.SQRT1_2;
  return centres.map(([x, y]) => [x * width, y * height])
    .map(([x, y]) => hasWhite(x - step, y + step) && hasWhite(x + step, y - step));
}"""
_DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def points(page, cells):
    centres, box = page.evaluate(_CENTRES), page.locator("canvas").bounding_box()
    return [
        (box["x"] + across * box["width"], box["y"] + down * box["height"])
        for across, down in (centres[12 * y + x] for x, y in sorted(cells))
    ]


def click(page, cells):
    page.locator("canvas").scroll_into_view_if_needed()
    for point in points(page, cells):
        page.mouse.click(*point)


def wait_for(page, read, wanted):
    """Let the page run until `read` gives what is wanted."""
    deadline = time.monotonic() + PATIENCE_S
    while (got := read()) != wanted and time.monotonic() < deadline:
        page.wait_for_timeout(30)
    assert got == wanted, f"{got} is not {wanted}"


def wait_to_see(page, cells):
    def lit():
        centres = page.evaluate(_CENTRES)  # each time, as the canvas may not have its size yet
        return {(at % 12, at // 12) for at, on in enumerate(page.evaluate(_BRIGHT, centres)) if on}

    wait_for(page, lit, cells)


def ringed(page):
    """The balls that have a white ring."""
    rings = page.evaluate(_RINGED, page.evaluate(_CENTRES))
    return {(at % 12, at // 12) for at, has_ring in enumerate(rings) if has_ring}


def drop(page, name, text):
    page.evaluate(_DROP, [name, text])


def paste(page, text):
    """Paste through the browser's own clipboard, wherever the focus is."""
    page.context.grant_permissions(["clipboard-write"])
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+v")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_pane(page, name):
    page.get_by_role("tab", name=name).click()


def setting(page, name):
    """Open Settings at a setting, and return its part of the form."""
    open_pane(page, "Settings")
    part = page.locator(f"[data-setting={name}]")
    group = page.locator("#groups details").filter(has=part)
    if group.get_attribute("open") is None:
        group.locator("summary").click()
    return part


def type_in(field, text):
    field.fill(text)
    field.press("Enter")


def status(served):
    return served.source.request("status").values


def levers(served):
    """The levers that the page's hands have closed."""
    return {tuple(cell) for cell in served.source.view().parts["closed"]}

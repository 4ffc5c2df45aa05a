import os
import shutil
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import sync_playwright

from lifeboard_tools import boards
from lifeboard_tools.sim import Simulator
from lifeboard_tools.sim.server import Server
from lifeboard_tools.web.attached import AttachedSource
from lifeboard_tools.web.ports import listen
from lifeboard_tools.web.simulated import SimulatedSource
from lifeboard_tools.web.site import Site
from support.waiting import PATIENCE_S, eventually


@pytest.fixture
def serve():
    """Serves a simulated board's page, or mirrors it as if attached. Patterns hold still."""
    with ExitStack() as stack:

        def make(board="pingpong12", *, attached=False, shared=False, mode_file=None, **settings):
            values = board if isinstance(board, dict) else boards.load(board).values
            description = boards.Description.of(values).with_defaults({"hold_ms": 0} | settings)
            if mode_file:
                description = description.with_own_mode(mode_file.name)
            sim = stack.enter_context(Simulator(description.values, mode_file=mode_file))
            server = stack.enter_context(Server(sim))
            source = (
                AttachedSource(server.url)
                if attached
                else SimulatedSource(description, sim, server)
            )
            site = stack.enter_context(Site(source, stack.enter_context(listen(0)), shared))

            def wait_ms(ms):
                """Wait until so much of the board's own time has passed."""
                end_ms = sim.time_ms + ms
                assert eventually(lambda: sim.time_ms >= end_ms)

            return SimpleNamespace(
                url=site.url, sim=sim, server=server, source=source, wait_ms=wait_ms
            )

        yield make


def _browser(name, *programs):
    """The path of a browser. Without one, its tests skip, except in CI."""
    path = next(filter(None, map(shutil.which, programs)), None)
    if not path:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"The page's tests need {name}. Install it, so that `{programs[0]}` is on PATH.")
    return path


@pytest.fixture
def firefox_path():
    return _browser("Firefox", "firefox", "firefox-esr")


# Not for the whole session: Playwright's event loop would be in the way of other tests' loops.
@pytest.fixture(scope="module")
def chromium():
    path = _browser("Chromium", "chromium", "chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def visit(chromium, serve):
    """Opens a page, which must throw nothing and load nothing from elsewhere."""
    errors, asked, homes = [], [], []
    with ExitStack() as stack:

        def open_tab(url, size=(1000, 700), phone=False):
            homes.append(url)
            viewport = dict(zip(("width", "height"), size, strict=True))
            context = chromium.new_context(viewport=viewport, has_touch=phone, is_mobile=phone)
            page = stack.enter_context(context).new_page()
            page.set_default_timeout(1000 * PATIENCE_S)
            page.on("pageerror", lambda error: errors.append(error))
            page.on("request", lambda request: asked.append(request.url))
            page.goto(url)
            page.wait_for_selector("#hint:not(:empty), #trouble:not(:empty)")
            return page

        yield open_tab
    assert not errors
    assert all(url.removeprefix("blob:").startswith(tuple(homes)) for url in asked)

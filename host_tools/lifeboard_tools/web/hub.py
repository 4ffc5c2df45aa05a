"""Watches one board, and keeps every tab up to date with it."""

import asyncio
import json
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from aiohttp import WSMsgType, web

from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.web.source import Source

_LIGHTS_S = 1 / 60
_FIGURES_S = 0.1
_LONGEST_ACTION = 4096

News = dict[str, str | bytes]  # the latest message on each topic


def _message(topic: str, body: object) -> News:
    return {topic: json.dumps([topic, body])}


class Hub:
    """Make it in the event loop. A slow tab skips to the latest news, and holds up no other."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._loop = asyncio.get_running_loop()
        self._news = _message("layout", source.layout)
        self._tabs: dict[web.WebSocketResponse, asyncio.Event] = {}
        self._ended = threading.Event()
        for job in ((self._lights, _LIGHTS_S), (self._figures, _FIGURES_S)):
            threading.Thread(target=self._poll, args=job, daemon=True).start()

    async def close(self) -> None:
        self._ended.set()
        await asyncio.gather(*(tab.close() for tab in self._tabs))

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        tab = web.WebSocketResponse(timeout=0.5, compress=False, max_msg_size=_LONGEST_ACTION)
        await tab.prepare(request)
        self._tabs[tab] = fresh = asyncio.Event()
        feeding = asyncio.create_task(self._feed(tab, fresh))
        pressed: dict[str, list[Any]] = {}
        try:
            async for message in tab:
                if message.type is WSMsgType.TEXT:
                    await self._obey(tab, message.data, pressed)
        finally:
            feeding.cancel()
            del self._tabs[tab]
            for button in pressed.values():  # a tab that closes lets go
                await asyncio.to_thread(self._source.act, [*button, False])
        return tab

    async def _obey(
        self, tab: web.WebSocketResponse, text: str, pressed: dict[str, list[Any]]
    ) -> None:
        action = []
        with suppress(ValueError, RecursionError):
            action = json.loads(text)
        try:
            await asyncio.to_thread(self._source.act, action)
        except LifeboardError as error:
            with suppress(ConnectionError):
                await tab.send_json(["error", str(error)])
            return
        if action[0] in ("switch", "control"):
            *button, held = action
            pressed[str(button)] = button
            if not held:
                del pressed[str(button)]

    async def _feed(self, tab: web.WebSocketResponse, fresh: asyncio.Event) -> None:
        sent: News = {}
        with suppress(ConnectionError):
            while True:
                fresh.clear()
                for topic, message in list(self._news.items()):
                    if message != sent.get(topic):
                        sent[topic] = message
                        if isinstance(message, bytes):
                            await tab.send_bytes(message)
                        else:
                            await tab.send_str(message)
                await fresh.wait()

    def _poll(self, gather: Callable[[], News], rest_s: float) -> None:
        while not self._ended.wait(rest_s):
            if self._tabs:
                news = gather()
                with suppress(RuntimeError):  # the loop closed meanwhile
                    self._loop.call_soon_threadsafe(self._publish, news)

    def _publish(self, news: News) -> None:
        self._news |= news
        for fresh in self._tabs.values():
            fresh.set()

    def _lights(self) -> News:
        try:
            look = self._source.look()
        except LifeboardError:  # the figures say why
            self._ended.wait(_FIGURES_S)
            return {}
        lights = look.fade_ms.to_bytes(4, "little") + look.colours
        return _message("parts", look.parts) | {"lights": lights}

    def _figures(self) -> News:
        return _message("figures", self._source.figures())

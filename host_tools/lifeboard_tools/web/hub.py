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
_WATCH_S = 0.25
_DARKENING_MS = 400
_LONGEST_ACTION = 4096
_HEARTBEAT_S = 30  # a phone that sleeps or leaves the network never closes its tab

Messages = dict[str, str | bytes]  # the latest message on each topic


def _message(topic: str, body: object) -> Messages:
    return {topic: json.dumps([topic, body])}


def _lights_message(colours: bytes, fade_ms: int) -> Messages:
    return {"lights": fade_ms.to_bytes(4, "little") + colours}


class Hub:
    """Polls a board from its own threads, and sends what has changed to every open tab.

    It must be made in the event loop. A slow tab skips to the latest messages, and delays no other.
    """

    def __init__(self, source: Source) -> None:
        self._source = source
        self._loop = asyncio.get_running_loop()
        self._latest = _message("layout", source.layout)
        self._tabs: dict[web.WebSocketResponse, asyncio.Event] = {}
        self._locating: set[web.WebSocketResponse] = set()  # tabs that show where objects are
        self._ended = threading.Event()
        jobs = ((self._lights, _LIGHTS_S), (self._figures, _FIGURES_S), (self._watch, _WATCH_S))
        for job in jobs:
            threading.Thread(target=self._poll, args=job, daemon=True).start()

    async def close(self) -> None:
        self._ended.set()
        await asyncio.gather(*(tab.close() for tab in self._tabs))

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        """Serve one tab's WebSocket until it closes."""

        tab = web.WebSocketResponse(
            timeout=0.5, heartbeat=_HEARTBEAT_S, compress=False, max_msg_size=_LONGEST_ACTION
        )
        await tab.prepare(request)
        if not self._tabs:
            self._source.inventory.forget()
        self._tabs[tab] = fresh = asyncio.Event()
        feeding = asyncio.create_task(self._send_changes(tab, fresh))
        pressed: dict[str, list[Any]] = {}
        try:
            async for message in tab:
                if message.type is WSMsgType.TEXT:
                    await self._do_action(tab, message.data, pressed)
        finally:
            feeding.cancel()
            del self._tabs[tab]
            self._locating.discard(tab)
            for button in pressed.values():  # a tab that closes lets go
                await asyncio.to_thread(self._source.act, [*button, False])
        return tab

    async def _do_action(
        self, tab: web.WebSocketResponse, text: str, pressed: dict[str, list[Any]]
    ) -> None:
        """Do what a tab asks, and keep in `pressed` the buttons that it is holding down."""

        action = []
        with suppress(ValueError, RecursionError):
            action = json.loads(text)
        match action:
            case ["locate", bool(wanted)]:
                (self._locating.add if wanted else self._locating.discard)(tab)
                return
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

    async def _send_changes(self, tab: web.WebSocketResponse, fresh: asyncio.Event) -> None:
        """Send a tab each message that it has not had, whenever `fresh` is set."""

        sent: Messages = {}
        with suppress(ConnectionError):
            while True:
                fresh.clear()
                for topic, message in list(self._latest.items()):
                    if message != sent.get(topic):
                        sent[topic] = message
                        if isinstance(message, bytes):
                            await tab.send_bytes(message)
                        else:
                            await tab.send_str(message)
                await fresh.wait()

    def _poll(self, gather: Callable[[], Messages], rest_s: float) -> None:
        """Publish what `gather` returns, every `rest_s` seconds for as long as any tab is open."""
        while not self._ended.wait(rest_s):
            if self._tabs:
                messages = gather()
                with suppress(RuntimeError):  # the loop closed meanwhile
                    self._loop.call_soon_threadsafe(self._publish, messages)

    def _publish(self, messages: Messages) -> None:
        self._latest |= messages
        for fresh in self._tabs.values():
            fresh.set()

    def _lights(self) -> Messages:
        """Gather the balls' colours and the positions of the switches and knobs."""
        try:
            view = self._source.view()
        except LifeboardError:  # the figures say why
            self._ended.wait(_FIGURES_S)
            return self._darkness()
        return _message("parts", view.parts) | _lights_message(view.colours, view.fade_ms)

    def _darkness(self) -> Messages:
        """Put out the balls of a board that cannot be seen."""
        balls = self._source.layout["width"] * self._source.layout["height"]
        return _lights_message(bytes(3 * balls), _DARKENING_MS)

    def _watch(self) -> Messages:
        """Gather what needs no answer from the board, and so still comes when that hangs."""
        silence = self._source.silence()
        messages = _message("silence", silence) | _message("printed", self._source.printed())
        return messages | self._darkness() if silence else messages

    def _figures(self) -> Messages:
        """Gather the board's status, and what it stores."""
        figures = _message("figures", self._source.figures(locating=bool(self._locating)))
        return _message("inventory", self._source.inventory.contents) | figures

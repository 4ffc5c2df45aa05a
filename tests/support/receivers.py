"""Controllers on 127.0.0.1, which keep the frames that they would have shown.

    with Wled(16, 16) as wled:
        ...                         # send to wled.url
        frame = wled.wait_for(lambda frame: any(frame.pixels))
        assert frame.lit(16) == {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}

`Ddp` and `Wled` treat packets as WLED does (wled00/e131.cpp, udp.cpp and json.cpp), and `Sacn` as
E1.31 says. None uses Lifeboard's code or the sacn library. A packet that breaks its protocol is
kept in `faults`, and fails the test when the receiver is left.
"""

import json
import select
import socket
import struct
import time
from collections import deque
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Condition, Thread

HOST = "127.0.0.1"
POLL_S = 0.01


@dataclass(frozen=True)
class Frame:
    at: float  # when it was complete, by time.monotonic()
    pixels: bytes
    channels: int

    def lit(self, width):
        """The (x, y) of each LED that is not dark, taking the LEDs as rows from the top left."""
        leds = range(len(self.pixels) // self.channels)
        size = self.channels
        return {
            (i % width, i // width) for i in leds if any(self.pixels[i * size : (i + 1) * size])
        }


class Receiver:
    """A UDP port with `count` LEDs behind it. It holds the last `keep` frames, or all of them."""

    def __init__(self, count, *, channels=3, keep=None):
        self.count, self.channels = count, channels
        self.frames = deque(maxlen=keep)
        self.shown = 0  # how many frames there have been
        self.faults = []
        self.port = 0
        self._pixels = bytearray(count * channels)
        self._changed = Condition()
        self._thread = None

    def __enter__(self):
        self.switch_on()
        return self

    def __exit__(self, *exception):
        self.switch_off()
        assert not self.faults, self.faults[:3]

    def switch_on(self):
        """Listen on a free port or, after `switch_off`, on the same one again."""
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 22)
        self._socket.bind((HOST, self.port))
        self._socket.setblocking(False)
        self.port = self._socket.getsockname()[1]
        self._on = True
        self._thread = Thread(target=self._listen, daemon=True)
        self._thread.start()

    def switch_off(self):
        """Take in what has already arrived, and close the port."""
        if self._thread:
            self._on = False
            self._thread.join()
            self._thread = None
            self._socket.close()

    def wait_for(self, wanted=lambda frame: True, *, since=0.0, timeout=10.0):
        """Return the first frame, of those after the time `since`, that `wanted` is true of."""
        deadline, seen = time.monotonic() + timeout, 0
        while True:
            with self._changed:
                self._changed.wait_for(lambda s=seen: self.shown > s, deadline - time.monotonic())
                fresh = list(self.frames)[seen - self.shown :] if self.shown > seen else []
                seen = self.shown
            for frame in fresh:
                if frame.at > since and wanted(frame):
                    return frame
            assert time.monotonic() < deadline, f"none of {self.shown} frames was the one wanted"

    def _listen(self):
        while True:
            # Read before the socket is, or what came just before `switch_off` could be missed.
            is_on = self._on
            try:
                packet = self._socket.recv(2048)
            except BlockingIOError:
                if not is_on:
                    return
                select.select([self._socket], [], [], POLL_S)
                continue
            try:
                self.take(packet)
            except (AssertionError, struct.error) as fault:
                self.faults.append(f"{fault}: {packet[:128].hex()}")

    def _show(self):
        with self._changed:
            self.frames.append(Frame(time.monotonic(), bytes(self._pixels), self.channels))
            self.shown += 1
            self._changed.notify_all()


class Ddp(Receiver):
    """A DDP receiver, set as WLED can be to skip packets that are out of sequence."""

    _pushed_sequence = 0

    @property
    def url(self):
        return f"ddp://{HOST}:{self.port}"

    def _is_late(self, sequence):
        """Whether a number is one of the four before the last that was shown."""
        last = self._pushed_sequence
        return bool(sequence and last) and 1 <= (last - sequence) % 15 <= 4

    def take(self, packet):
        flags, sequence, kind, destination, offset, length = struct.unpack(">4BIH", packet[:10])
        data = packet[10:]
        assert flags & ~1 == 0x40, "not version 1, or not plain data"
        assert sequence < 16 and destination == 1, "a bad sequence number or destination"
        assert kind == {3: 0x0B, 4: 0x1B}[self.channels], "the wrong type of pixel"
        assert length == len(data) <= 1440, "a bad length"
        assert offset % self.channels == length % self.channels == 0, "an LED is split"
        assert offset + length <= len(self._pixels), "past the last LED"
        if self._is_late(sequence):
            return
        self._go_live()
        self._pixels[offset : offset + length] = data
        if flags & 1:
            self._pushed_sequence = sequence or self._pushed_sequence
            self._show()

    def _go_live(self):
        pass


class Wled(Ddp):
    """A WLED matrix, with its JSON API. A test may change `pages`, which are by path.

    A page is what JSON can hold, or a tuple of a status, headers and a body.
    """

    def __init__(self, width, height, *, name="WLED", limit_ma=850, timeout_s=2.5, keep=None):
        super().__init__(width * height, keep=keep)
        self.width, self.height, self.timeout_s = width, height, timeout_s
        self.http_port = 0
        self.requests = []  # the method and path of each
        self._live_until = 0.0
        self._server = None
        leds = {"count": self.count, "maxpwr": limit_ma, "matrix": {"w": width, "h": height}}
        live = {"en": True, "mso": False, "rlm": True, "maxbri": False, "no-gc": True, "offset": 0}
        segment = {"id": 0, "start": 0, "stop": width, "startY": 0, "stopY": height, "grp": 1}
        self.pages = {
            "/json/info": {"ver": "0.15.0", "leds": leds, "name": name, "brand": "WLED"},
            "/json/cfg": {"if": {"live": live | {"dmx": {"seqskip": True, "addr": 1}}}},
            "/json/state": {"on": True, "bri": 128, "lor": 0, "mainseg": 0, "seg": [segment]},
        }

    @property
    def url(self):
        return f"wled://{HOST}:{self.http_port}?ddp_port={self.port}"

    @property
    def live(self):
        """Whether it shows what it is sent, and not its own effect."""
        return time.monotonic() < self._live_until

    def _go_live(self):
        if not self.live:
            self._pixels[:] = bytes(len(self._pixels))
        self._live_until = time.monotonic() + self.timeout_s

    def switch_on(self):
        super().switch_on()
        self._server = ThreadingHTTPServer((HOST, self.http_port), _WledPages)
        self._server.wled, self.http_port = self, self._server.server_port
        Thread(target=self._server.serve_forever, args=[POLL_S], daemon=True).start()

    def switch_off(self):
        super().switch_off()
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def answer(self, method, path, content_type, body):
        self.requests.append((method, path))
        if method == "GET":
            return self.pages.get(path, (404, {}, b"Not found"))
        if path != "/json/state" or content_type != "application/json":
            return 400, {}, b""
        if json.loads(body).get("live") is False:
            self._live_until = 0.0
        return {"success": True}


class _WledPages(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        page = self.server.wled.answer(self.command, self.path, self.headers["Content-Type"], body)
        if not isinstance(page, tuple):
            page = 200, {"Content-Type": "application/json"}, json.dumps(page).encode()
        status, headers, body = page
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


class Sacn(Receiver):
    """An sACN receiver, whose LEDs fill universes from `universe` on, with none split.

    It shows a frame on a synchronization packet or, if `syncs` is false, on its last universe.
    """

    def __init__(self, count, *, universe=1, syncs=True, channels=3, keep=None):
        super().__init__(count, channels=channels, keep=keep)
        self.universe, self.syncs = universe, syncs
        self.farewells = {}  # how many packets have ended each universe's stream
        self._bytes_each = {3: 510, 4: 512}[channels]
        self._last_universe = universe + (len(self._pixels) - 1) // self._bytes_each
        self._sequences = {}
        self._sync_address = None

    @property
    def url(self):
        query = "" if self.universe == 1 else f"?universe={self.universe}"
        return f"sacn://{HOST}:{self.port}{query}"

    def _is_late(self, stream, sequence):
        last = self._sequences.get(stream)
        if last is not None and (last - sequence) % 256 < 20:
            return True
        self._sequences[stream] = sequence
        return False

    def take(self, packet):
        assert packet[:16] == b"\0\x10\0\0ASC-E1.17\0\0\0", "not sACN"
        root_size, root, source, size, vector = struct.unpack(">HI16sHI", packet[16:44])
        assert root_size == 0x7000 + len(packet) - 16, "a bad length in the root layer"
        assert size == 0x7000 + len(packet) - 38, "a bad length in the framing layer"
        if (root, vector) == (8, 1):
            sequence, address, _ = struct.unpack(">BHH", packet[44:])
            on_time = not self._is_late((source, "sync", address), sequence)
            if self.syncs and on_time and address == self._sync_address:
                self._show()
        else:
            assert (root, vector) == (4, 2), "neither data nor synchronization"
            self._take_data(source, packet)

    def _take_data(self, source, packet):
        priority, sync_address, sequence, options, universe = struct.unpack(
            ">BHBBH", packet[108:115]
        )
        slots = packet[126:]
        layer = struct.pack(">HBBHHHB", 0x700B + len(slots), 2, 0xA1, 0, 1, len(slots) + 1, 0)
        assert packet[115:126] == layer and len(slots) <= 512, "a bad DMP layer"
        assert priority <= 200 and not options & 0x9F, "a bad priority, or bad options"
        assert self.universe <= universe <= self._last_universe, "another's universe"
        if self._is_late((source, universe), sequence):
            return
        if options & 0x40:
            self.farewells[universe] = self.farewells.get(universe, 0) + 1
            return
        start = (universe - self.universe) * self._bytes_each
        data = slots[: min(self._bytes_each, len(self._pixels) - start)]
        self._pixels[start : start + len(data)] = data
        self._sync_address = sync_address
        if universe == self._last_universe and not (self.syncs and sync_address):
            self._show()

"""Stands in for `rp2`: byte-wide DMA, to and from state machines.

A machine that only sends is taken to be a lane of LEDs, which sends a bit a loop. One that also
reads a pin is run by the host, instruction by instruction.
"""

import json

import bus
import events
from sim_machine import Pin
from sim_pio import Program, asm_pio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["DMA", "PIO", "StateMachine", "asm_pio"]

_ENOMEM, _EBUSY = 12, 16
_FIFO_BYTES = 4
_TAKE_PINS_NS = 1000  # keeps one group's first edges from the next's. A Pico takes longer.
_INSTRUCTIONS, _MOST_SET_PINS = 32, 5
_RP2350 = bus.mcu == "RP2350"
_PIO_BLOCKS = 3 if _RP2350 else 2
_RADIO_MACHINE, _RADIO_CHANNELS = 4, 2
_HAS_RADIO = bus.chip.endswith("-w")

_programs: list[list[Program]] = [[] for _ in range(_PIO_BLOCKS)]
_running = [False] * 4 * _PIO_BLOCKS
_channels: "list[DMA | None]" = [None] * ((16 if _RP2350 else 12) - _RADIO_CHANNELS * _HAS_RADIO)


class PIO:
    """Stands in for `rp2.PIO`, and keeps track of the programs that are loaded."""

    IN_LOW = 0
    OUT_LOW = 2
    OUT_HIGH = 3
    SHIFT_LEFT = 0

    def __init__(self, id: int) -> None:
        if id not in range(_PIO_BLOCKS):
            raise ValueError("invalid PIO")
        self._programs = _programs[id]

    def add_program(self, program: Program) -> None:
        if sum(len(other.words) for other in self._programs + [program]) > _INSTRUCTIONS:
            raise OSError(_ENOMEM)
        self._programs.append(program)

    def remove_program(self, program: Program) -> None:
        if program not in self._programs:
            raise ValueError("prog not in instruction memory")
        self._programs.remove(program)


class StateMachine:
    """Stands in for `rp2.StateMachine`."""

    def __init__(
        self, id: int, program: Program | None = None, freq: int = -1, **bases: Pin
    ) -> None:
        if not 0 <= id < len(_running):
            raise ValueError("invalid StateMachine")
        if _HAS_RADIO and id == _RADIO_MACHINE:
            raise ValueError("StateMachine claimed by external resource")
        self._id = id
        if program:
            self.init(program, freq, **bases)

    def init(self, program: Program, freq: int, **bases: Pin) -> None:
        if not 1908 <= freq <= 125_000_000:
            raise ValueError("freq out of range")
        options = program.options
        self._reads = "in_base" in bases
        self._require_bytes(options, "out_shiftdir", "autopull", "pull_thresh")
        if program not in _programs[self._id // 4]:
            PIO(self._id // 4).add_program(program)
        _running[self._id] = False
        pins = {name: pin._id for name, pin in bases.items()}
        for group in ("out", "set", "sideset"):
            if group + "_base" in pins:
                self._take_pins(pins[group + "_base"], options[group + "_init"])
        if self._reads:
            self._require_bytes(options, "in_shiftdir", "autopush", "push_thresh")
            set_up = dict(pins, words=program.words, freq=freq, set_count=len(options["set_init"]))
            bus.tell(events.PIO_LOAD, 0, 0, json.dumps(set_up).encode())
        else:
            self._pin = pins["out_base"]
            self._bit_ns = program.cycles() * 1_000_000_000 // freq

    def active(self, running: "Any" = None) -> bool:
        if running is not None:
            _running[self._id] = bool(running)
        return _running[self._id]

    def _require_bytes(self, options: "dict[str, Any]", way: str, auto: str, bits: str) -> None:
        if options.get(way) or not options.get(auto) or options.get(bits) != 8:
            raise NotImplementedError("only bytes, pulled and pushed by themselves, top bit first")

    def _take_pins(self, base: int, inits: "int | list[int]") -> None:
        inits = [inits] if isinstance(inits, int) else inits
        if len(inits) > _MOST_SET_PINS:
            raise ValueError("too many pins")
        for pin, init in enumerate(inits, base):
            level = events.RELEASED if init == PIO.IN_LOW else init == PIO.OUT_HIGH
            bus.tell(events.DRIVE, pin, level)
        bus.spend(_TAKE_PINS_NS)


class DMA:
    """Stands in for `rp2.DMA`. It joins a buffer to a machine, and refuses to be disturbed."""

    def __init__(self) -> None:
        if None not in _channels:
            raise OSError(_EBUSY)
        self.channel = _channels.index(None)
        _channels[self.channel] = self
        self._read: Any = None
        self._write: Any = None
        self._copy = bytearray()  # what is being sent, or what the host has sent back
        self._done_ns = 0  # of sending to LEDs
        self._left = 0  # to receive
        bus.before_time_passes.append(self._check_buffer)

    def pack_ctrl(
        self, *, size: int = 2, inc_read: bool = True, inc_write: bool = True, treq_sel: int = 63
    ) -> int:
        """Build the CTRL register: EN, DATA_SIZE, INCR_READ, INCR_WRITE, CHAIN_TO and TREQ_SEL.

        An RP2350 has a further bit after each of INCR_READ and INCR_WRITE.
        """
        ctrl = 1 | (size << 2) | (inc_read << 4) | (inc_write << (5 + _RP2350))
        return ctrl | (((treq_sel << 4) | self.channel) << (11 + 2 * _RP2350))

    def config(
        self,
        *,
        read: "Any" = None,
        write: "Any" = None,
        count: int | None = None,
        ctrl: int | None = None,
        trigger: bool = False,
    ) -> None:
        if self.active():
            raise RuntimeError("DMA reconfigured in mid-transfer")
        if read is not None:
            self._read = read
        if write is not None:
            self._write = write
        if count is not None:
            self._count, self._copy = count, bytearray(count)
        if ctrl is not None:
            self._ctrl = ctrl
        if trigger and isinstance(self._read, StateMachine):
            self._require_pacing(self._read, write, True)
            self._left = self._count
        elif trigger:
            self._require_pacing(self._write, read, False)
            self._send(self._write)

    @property
    def count(self) -> int:
        """How many bytes have yet to be received. Those that have come are now in the buffer."""
        if self._left:
            filled = self._count - self._left
            arrived = bus.ask(events.PIO_READ, self._count, b"", self._copy)
            for at in range(filled, arrived):
                self._write[at] = self._copy[at]
            self._left = self._count - arrived
        return self._left

    def active(self) -> bool:
        if _channels[self.channel] is not self:
            raise ValueError("channel closed")
        return bus.now_ns < self._done_ns or self.count > 0

    def close(self) -> None:
        if _channels[self.channel] is self:
            if bus.now_ns < self._done_ns:
                raise RuntimeError("DMA closed in mid-transfer")
            if self._left:
                bus.tell(events.PIO_STOP)
            _channels[self.channel] = None
            bus.before_time_passes.remove(self._check_buffer)

    def _require_pacing(self, machine: StateMachine, buffer: "Any", receives: bool) -> None:
        """`buffer` must come with each trigger, as a transfer leaves the address at its end."""
        dreq = machine._id // 4 * 8 + machine._id % 4 + 4 * receives
        paced = self.pack_ctrl(size=0, inc_read=not receives, inc_write=receives, treq_sel=dreq)
        if self._ctrl != paced or not machine.active() or self._count != len(buffer):
            raise RuntimeError("DMA must join a whole buffer, by bytes, to a running state machine")

    def _send(self, machine: StateMachine) -> None:
        if machine._reads:
            bus.tell(events.PIO_RUN, 0, 0, self._read)
        else:
            self._copy[:] = self._read
            self._done_ns = bus.now_ns + (self._count - _FIFO_BYTES) * 8 * machine._bit_ns
            bus.tell(events.LEDS, machine._pin, machine._bit_ns, self._copy)

    def _check_buffer(self) -> None:
        """Raise if the firmware has changed the buffer of a transfer that is under way."""
        if bus.now_ns < self._done_ns and self._copy != self._read:
            self._done_ns = 0
            raise RuntimeError("a buffer was written while DMA read it")

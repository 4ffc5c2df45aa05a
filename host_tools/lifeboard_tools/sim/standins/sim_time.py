"""Stands in for `time`."""

import bus
import events

_PERIOD = 1 << 30


def ticks_ms() -> int:
    return (bus.now_ns - bus.booted_ns) // 1_000_000 % _PERIOD


def ticks_us() -> int:
    return (bus.now_ns - bus.booted_ns) // 1000 % _PERIOD


def ticks_diff(later: int, earlier: int) -> int:
    return (later - earlier + _PERIOD // 2) % _PERIOD - _PERIOD // 2


def ticks_add(ticks: int, delta: int) -> int:
    if abs(delta) >= _PERIOD // 2:
        raise OverflowError("ticks interval overflow")
    return (ticks + delta) % _PERIOD


def sleep_us(us: int) -> None:
    if not isinstance(us, int):
        raise TypeError("can't convert float to int")
    bus.spend(max(us, 0) * 1000)


def sleep_ms(ms: int) -> None:
    while ms > 100:  # so that Ctrl-C can interrupt
        sleep_ms(100)
        ms -= 100
    sleep_us(ms * 1000)
    bus.ask(events.WAKE)


def sleep(seconds: float) -> None:
    sleep_ms(int(seconds * 1000))

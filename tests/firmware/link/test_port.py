import random

import pytest

from lifeboard_tools.sim.repl import execute
from support import answer, longest_gap_ms

JUNK = {
    "bytes": bytes(byte for byte in random.Random(1).randbytes(10_500) if byte != 3),
    "one line": b"x" * 10_240,
    "short lines": b"x\n" * 5120,
    "tagged lines": b"#a x\n" * 2048,
    "requests": b"status\r\n" * 1280,
}


def test_typing_by_hand_is_echoed_and_can_be_corrected(start):
    sim = start()
    for key in b"SET  spedd\x7f\x7fed=2 \r\n":
        sim.usb_write(bytes([key]))
        sim.advance(100)
    assert sim.usb_read() == b'SET  spedd\b \b\b \bed=2 \r\nok {"speed": 2}\r\n'


def test_pasted_lines_are_each_answered(start):
    sim = start()
    sim.usb_write(b"#a set speed=1\n#b set speed=2\r#c set speed=4\r\n")
    sim.advance(500)
    assert sim.usb_read().split(b"\r\n")[:-1] == [
        b'#a ok {"speed": 1}',
        b'#b ok {"speed": 2}',
        b'#c ok {"speed": 4}',
    ]


@pytest.mark.parametrize("reading", [True, False])
@pytest.mark.parametrize("junk", JUNK)
def test_junk_costs_no_frame_and_ctrl_c_still_reaches_the_repl(start, junk, reading):
    sim = start()
    sim.faults.stop_reading(not reading)
    sim.usb_write(JUNK[junk])
    assert longest_gap_ms(sim.advance(1500)) < 12
    sim.usb_write(b"\x03")
    sim.advance(6000)  # mpremote waits for ten seconds
    assert not any(sim.leds.data)
    sim.faults.stop_reading(False)
    sim.advance(2000)
    sim.usb_write(b"\rprint(6 * 7)\r")
    sim.advance(2000)
    assert sim.usb_read().endswith(b"42\r\n>>> ")


def test_the_link_works_after_junk(start):
    sim = start()
    sim.usb_write(JUNK["bytes"][:3000])
    assert answer(sim, "set speed=2") == {"speed": 2}


@pytest.mark.slow
def test_the_frame_rate_holds_while_the_host_stops_reading_for_a_minute(simulate, micropython):
    sim = simulate("panel16", engine="micropython")
    sim.faults.stop_reading()
    frames = []
    for _ in range(12):
        sim.usb_write(b"get\nstatus\n")
        frames += sim.advance(5000)
    assert abs(len(frames) - 6000) <= 1 and longest_gap_ms(frames) < 12
    sim.faults.stop_reading(False)
    assert answer(sim, "status")["fps"] == 100  # behind all those replies


COUNT_GARBAGE = """
import gc
from lifeboard.link.dialogue import Dialogue
class port:
    inbox, outbox = bytearray(), b""
    def send():
        port.outbox = b""
dialogue = Dialogue(port, None)
for _ in range(2):  # the first round is answered, and grows the buffers
    port.inbox.extend(b"x\\n" * 300 + b"y" * 300 + bytes(range(4, 256)) + b"\\n")
    gc.collect()
    before = gc.mem_alloc()
    while port.inbox:
        dialogue.poll(10)
print(gc.mem_alloc() - before)
"""


def test_noise_makes_no_garbage(simulate, micropython):
    assert int(execute(simulate(engine="micropython"), COUNT_GARBAGE)) <= 0

"""A Pico 2 behind the simulator's panel, for tests only. board.mjs runs the chip, under Node.

It does what a short run needs: switches on shift registers, knobs, LEDs and USB. It is powered
once, and has no resets.
"""

import json
import subprocess
from pathlib import Path

from lifeboard_tools.sim.chip.image import new_flash, with_files
from lifeboard_tools.sim.chip.waveform import send_pulses
from lifeboard_tools.sim.engine import Engine
from lifeboard_tools.sim.errors import FirmwareError
from lifeboard_tools.slot import build_slot

FOLDER = Path(__file__).parent


class Pico2Engine(Engine):
    """Serves the chip's events from the panel, until the chip has run as long as it was told."""

    def __init__(self, micropython, flash_file, panel, flash=None):
        super().__init__()
        self._micropython, self._flash_file, self._panel = micropython, flash_file, panel
        self._node = None
        flash_file.write_bytes(flash or new_flash(micropython))

    def slot_for(self, description):
        # `flash` compiles for the architecture that the board reports, which is this one.
        return build_slot(description, "armv7emsp")

    def put_files(self, files):
        assert not self._node, "the emulator reads its flash only as it starts"
        flash = self._flash_file.read_bytes()
        self._flash_file.write_bytes(with_files(self._micropython, flash, files))

    def power_on(self):
        assert self.now_ns == 0, "the chip's clock starts at 0, so it is powered only once"
        pins = [self._panel.sck_pin, self._panel.miso_pin, *self._panel.chain.lanes]
        command = ["node", FOLDER / "board.mjs", self._flash_file, *map(str, pins)]
        self._node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._serve_until_stopped()

    def power_off(self):
        if self._node:
            with self._node:
                self._node.kill()
        self._node = None

    def close(self):
        self.power_off()

    def run_until(self, end_ns):
        self._answer([end_ns, list(self.usb.to_board)])
        self.usb.to_board.clear()
        self._serve_until_stopped()
        self.now_ns = end_ns

    def _serve_until_stopped(self):
        panel = self._panel
        for line in self._node.stdout:
            for event in json.loads(line):
                match event:
                    case ["drive", now_ns, pin, level]:
                        panel.drive(now_ns, pin, level)
                    case ["burst", pin, edges_ns]:
                        send_pulses(panel, pin, edges_ns)
                    case ["usb", data]:
                        self.usb.from_board.extend(data)
                    case ["miso", now_ns]:
                        self._answer(panel.registers.miso(now_ns))
                    case ["output"]:
                        self._answer(panel.registers.output)
                    case ["analog", pin]:
                        self._answer(panel.analog(pin))
                    case ["stopped"]:
                        return
        raise FirmwareError("The Pico 2's emulator ended. Its last words are on stderr.")

    def _answer(self, value):
        self._node.stdin.write(json.dumps(value).encode() + b"\n")
        self._node.stdin.flush()

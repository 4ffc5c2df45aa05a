"""Sets emulated PIO and DMA up as MicroPython would, for what the firmware asks of them."""

import json
from pathlib import Path

from lifeboard_tools.sim import Simulator
from lifeboard_tools.sim.repl import execute

# From the RP2040 datasheet.
RAM, IO_BANK, PADS, DMA, PIO = 0x2000_0000, 0x4001_4000, 0x4001_C000, 0x5000_0000, 0x5020_0000
TXF, RXF, INSTR_MEM = 16, 32, 72
CLKDIV, EXECCTRL, SHIFTCTRL, INSTR, PINCTRL = 200, 204, 208, 216, 220
SET_PINS, SET_PINDIRS, JMP = 0xE000, 0xE080, 0x0000
FUNCTION_PIO, INPUT_ENABLE, RESTART = 6, 1 << 6, 1 << 4
# Where SHIFTCTRL has each option, and where PINCTRL has each group's base and count.
SHIFT_FIELDS = {
    "pull_thresh": 25,
    "push_thresh": 20,
    "out_shiftdir": 19,
    "autopull": 17,
    "autopush": 16,
}
GROUPS = {"out": (0, 20), "set": (5, 26), "sideset": (10, 29)}
IN_BASE = 15


def asked_for(board):
    """The `frames` and the `scan` that the firmware gives to DMA, as on_board.py reports them."""
    with Simulator(board) as sim:
        printed = execute(sim, Path(__file__).with_name("on_board.py").read_text())
    return json.loads(printed.splitlines()[-1])


def start_machine(chip, asked, clock_mhz):
    """What rp2.StateMachine writes to the registers. Returns the addresses of its two FIFOs."""
    block, index = divmod(asked["machine"], 4)
    base, words, options = PIO + (block << 20), asked["words"], asked["options"]
    assert options.keys() <= SHIFT_FIELDS.keys() | {f"{group}_init" for group in GROUPS}

    def write(register, value):
        chip.write_uint32(base + register + 24 * index, value)

    origin = 32 - len(words)
    for at, word in enumerate(words, origin):
        chip.write_uint32(base + INSTR_MEM + 4 * at, word + origin * (word >> 13 == 0))  # a jump
    write(CLKDIV, clock_mhz * 1_000_000 * 256 // asked["freq"] << 8)  # in 256ths, rounded down
    write(EXECCTRL, 31 << 12 | origin << 7)
    write(SHIFTCTRL, sum(options.get(name, 0) % 32 << at for name, at in SHIFT_FIELDS.items()))
    pinctrl = asked.get("in_base", 0) << IN_BASE
    for group, (base_at, count_at) in GROUPS.items():
        if (inits := options.get(f"{group}_init")) is not None:
            inits = [inits] if isinstance(inits, int) else inits
            pinctrl |= asked[f"{group}_base"] << base_at | len(inits) << count_at
            for pin, init in enumerate(inits, asked[f"{group}_base"]):
                write(PINCTRL, 1 << 26 | pin << 5)
                write(INSTR, SET_PINS | init & 1)  # rp2.PIO's: the direction, then the level
                write(INSTR, SET_PINDIRS | init >> 1)
                chip.write_uint32(IO_BANK + 8 * pin + 4, FUNCTION_PIO + block)
    if "in_base" in asked:
        chip.write_uint32(PADS + 4 * asked["in_base"] + 4, INPUT_ENABLE)
    chip.write_uint32(base, RESTART << index)
    write(INSTR, JMP | origin)
    write(PINCTRL, pinctrl)
    chip.write_uint32(base, 1 << index)
    return base + TXF + 4 * index, base + RXF + 4 * index


def start_dma(chip, asked, source, target):
    for register, value in enumerate((source, target, asked["count"], asked["ctrl"])):
        chip.write_uint32(DMA + 64 * asked["channel"] + 4 * register, value)


def run_for(chip, microseconds, clock_mhz):
    """Run PIO and DMA, a clock cycle at a time."""
    (advance,) = [pio.advance for pio in chip.pio if not pio.stopped]
    tick, cycle_ns = chip.clock.tick, 1000 / clock_mhz
    for _ in range(microseconds * clock_mhz):
        tick(cycle_ns)
        advance(1)

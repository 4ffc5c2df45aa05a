"""Two bare Cortex-M0 cores that call a function's machine code as MicroPython would.

Unicorn's is strict but keeps no time. rp2040py's counts cycles but lets anything pass.
"""

import struct

import unicorn
from rp2040py.rp2040 import RP2040
from unicorn import arm_const

from bare_metal import mpy

RAM, RAM_BYTES = 0x2000_0000, 0x4_0000
_FUNCTION = RAM
_RETURN = RAM + 0x400
_IDENTITY = RAM + 0x404
_ARGUMENTS = RAM + 0x500
_CODE = RAM + 0x1000
_CODE_BYTES = 0x1000
_STACK_TOP = RAM + 0x8000
_HEAP = RAM + 0x9000
_GAP = 0x1000  # round each buffer: many rows of the widest grid

_SP, _LR, _PC = 13, 14, 15
_KEPT = {number: 0xCAFE_0000 + number for number in range(4, 12)} | {_SP: _STACK_TOP}


class Fault(Exception):
    pass


class _Core:
    def __init__(self, *sizes):
        """Makes a buffer of each size. Their addresses are `buffers`."""
        self.buffers = []
        self._addresses = {}
        at = _HEAP
        for size in sizes:
            self.buffers.append(at + _GAP)
            at += _GAP + size + -size % 4  # each starts on a word, as on MicroPython's heap

        # Viper follows three pointers, from function to module to constants to its table of
        # helpers. It only asks them to convert arguments, which come ready here: all are `bx lr`.
        module, constants, helpers = (_FUNCTION + 16 * link for link in (1, 2, 3))
        words = [module] * 4 + [constants] * 4 + [helpers] * 4 + [_IDENTITY | 1] * 100
        self.write(_FUNCTION, struct.pack(f"<{len(words)}I", *words))
        self.write(_IDENTITY, b"\x70\x47")

    def call(self, function, *arguments):
        if function not in self._addresses:
            assert len(function.code) <= _CODE_BYTES
            self._addresses[function] = _CODE + _CODE_BYTES * len(self._addresses)
            self.write(self._addresses[function], function.code)
        if function.kind == mpy.VIPER:
            self.write(_ARGUMENTS, struct.pack(f"<{len(arguments)}I", *arguments))
            arguments = _FUNCTION, len(arguments), 0, _ARGUMENTS
        for number, value in (dict(enumerate(arguments)) | _KEPT | {_LR: _RETURN | 1}).items():
            self._set(number, value)
        self._run(self._addresses[function])
        if any(self._get(number) != value for number, value in _KEPT.items()):
            raise Fault("a register of the caller's was lost")
        return self._get(0)


class StrictCore(_Core):
    """Faults on unaligned access, on instructions beyond ARMv6-M, and outside the buffers."""

    _REGISTERS = [getattr(arm_const, f"UC_ARM_REG_R{number}") for number in range(15)]

    def __init__(self, *sizes):
        self._cpu = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB)
        self._cpu.ctl_set_cpu_model(arm_const.UC_CPU_ARM_CORTEX_M0)
        self._cpu.mem_map(RAM, RAM_BYTES)
        super().__init__(*sizes)
        ends = [at + size for at, size in zip(self.buffers, sizes, strict=True)]
        access = unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE
        for start, end in zip([_STACK_TOP, *ends], [*self.buffers, RAM + RAM_BYTES], strict=True):
            self._cpu.hook_add(access, self._stray, begin=start, end=end - 1)

    def read(self, address, size):
        return bytes(self._cpu.mem_read(address, size))

    def write(self, address, data):
        self._cpu.mem_write(address, bytes(data))

    def _stray(self, cpu, access, address, *_):
        raise Fault(f"access outside the buffers, at {address:#x}")

    def _get(self, number):
        return self._cpu.reg_read(self._REGISTERS[number])

    def _set(self, number, value):
        self._cpu.reg_write(self._REGISTERS[number], value)

    def _run(self, address):
        try:
            self._cpu.emu_start(address | 1, _RETURN)
        except unicorn.UcError as error:
            raise Fault(str(error)) from error


class TimedCore(_Core):
    def __init__(self, *sizes):
        self._chip = RP2040()
        self.cycles = 0
        super().__init__(*sizes)

    def read(self, address, size):
        return bytes(self._chip.sram[address - RAM : address - RAM + size])

    def write(self, address, data):
        for at, byte in enumerate(data, address):
            self._chip.write_uint8(at, byte)

    def _get(self, number):
        return self._chip.core.registers[number]

    def _set(self, number, value):
        self._chip.core.registers[number] = value

    def _run(self, address):
        registers, execute = self._chip.core.registers, self._chip.core.execute_instruction
        registers[_PC] = address
        while registers[_PC] != _RETURN:
            self.cycles += execute()

"""Stop a watchdog that a Pico's program left running. It is short, as there may be little time."""

import sys

if sys.platform == "rp2":
    import machine

    rp2350 = "RP2350" in getattr(sys.implementation, "_machine", "")
    # Clear ENABLE in CTRL, as lifeboard/guard.py does.
    machine.mem32[(0x400D8000 if rp2350 else 0x40058000) + 0x3000] = 1 << 30

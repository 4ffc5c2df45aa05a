"""The child process of both PC engines: put the stand-ins in place, then boot."""

import builtins
import json
import sys

import bus
import events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Module:
    """A module with some names replaced. Those not listed do not exist."""

    def __init__(self, real: "Any" = None, keep: "tuple[str, ...]" = (), **names: "Any") -> None:
        for name in keep:
            setattr(self, name, getattr(real, name))
        for name, value in names.items():
            setattr(self, name, value)


def _stand_ins(config: "dict[str, Any]") -> "dict[str, Any]":
    import sim_machine
    import sim_time
    import sim_usb

    if bus.ON_MICROPYTHON:
        import micropython  # type: ignore[import-not-found]

        keep = ("const", "heap_lock", "heap_unlock", "mem_total")
        runtime = _Module(micropython, keep, kbd_intr=sim_usb.kbd_intr)
    else:
        import sim_viper

        viper = sim_viper.install(config["check_pointers"])
        runtime = _Module(viper=viper, const=lambda value: value, kbd_intr=sim_usb.kbd_intr)
    modules = {
        "machine": sim_machine,
        "micropython": runtime,
        "random": _Module(getrandbits=lambda bits: config["seed"] % (1 << bits)),
        "time": sim_time,
    }
    if bus.port == "rp2":
        import sim_rp2

        if config["chip"].endswith("-w"):
            sim_rp2.claimed.append(4)  # by the radio
        modules["rp2"] = sim_rp2
    return modules


def main() -> None:
    config = json.loads(sys.argv[1])
    bus.port, bus.now_ns, bus.booted_ns = config["port"], config["now_ns"], config["booted_ns"]
    import sim_repl
    import sim_usb

    sys.modules.update(_stand_ins(config))
    builtins.print = sim_usb.print_  # type: ignore[assignment]
    sys.path[0] = ""
    bus.request(events.WAKE)
    sim_repl.run(config["reset"] == events.SOFT_RAW)


main()

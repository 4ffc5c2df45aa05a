"""A compiled package brings its names before its code, and MicroPython has room for them all."""

import re

from lifeboard_tools import slot
from lifeboard_tools.names_first import _read_table

ROOM_FOR_NAMES = 2540  # in MicroPython's first seven pools, which hold 20, 40, 80 and so on
IN_THE_IMAGE = 169  # of the names that modules spell out, RPI_PICO 1.29 has so many already
NOT_BESIDE_LIFE = "lifeboard/(board/[^_]|relay|selftest)|uart|bitstream|safe_mode"


def test_a_package_spells_the_names_of_its_modules_and_keeps_its_code():
    path = "lifeboard/life/infinite/__init__.py"
    first = slot.build_modules("armv6m")[path.replace(".py", ".mpy")]
    for name in (b"TilePool", b"_remove_from_bucket", b"/run/life/infinite/tiles.mpy"):
        assert bytes([2 * len(name)]) + name + b"\0" in first
    plain = slot._compile(path, b"", "armv6m")
    assert first[_read_table(first)[1] :] == plain[_read_table(plain)[1] :]


def test_all_that_a_running_panel_can_load_fits_seven_pools_of_names():
    names = set()
    for path, module in slot.build_modules("armv6m").items():
        if not re.search(NOT_BESIDE_LIFE, path):
            names |= {*_read_table(module)[0], b"/run" + path.removeprefix("lifeboard").encode()}
    assert len(names) - IN_THE_IMAGE < ROOM_FOR_NAMES

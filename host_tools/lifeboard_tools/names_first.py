"""Have a package that is loaded on demand bring all of its names before any of its code.

MicroPython keeps each name that it meets for good, in small blocks of the heap. Met module by
module, the names lie strewn among the code, and when that is freed they cut its room into pieces
too short for a pool of tiles or another mode. Met all at once, they lie together.

A compiled module begins with a table of its names. More can go at the table's end, where nothing
refers to them. MicroPython's docs/reference/mpyfiles.rst gives the format.
"""

from lifeboard.system.packs import MOUNT

# The first module of each group to be loaded, and the paths of the rest. A path may be a folder.
_GROUPS = {
    "life/census/__init__.mpy": ("life/census/", "life/transitions", "naming/"),
    "life/families/__init__.mpy": ("life/families/",),
    "life/infinite/__init__.mpy": ("life/infinite/",),
    "modes/boids/__init__.mpy": ("modes/boids/",),
    "modes/common/match/__init__.mpy": ("modes/common/match/",),
    "modes/domineering/__init__.mpy": ("modes/domineering/",),
    "modes/life3d/__init__.mpy": ("modes/life3d/",),
}
_PACKAGE = "lifeboard/"
_HEADER_BYTES = 4
_MORE = 0x80  # in a number's byte: another follows. The other seven bits are digits, highest first.


def _read_number(module: bytes, at: int) -> tuple[int, int]:
    """Return the number that starts at `at`, and where it ends."""
    number = 0
    while module[at] & _MORE:
        number = (number + module[at] - _MORE) << 7
        at += 1
    return number + module[at], at + 1


def _written(number: int) -> bytes:
    digits = [number % _MORE]
    while number := number >> 7:
        digits.insert(0, _MORE + number % _MORE)
    return bytes(digits)


def _read_table(module: bytes) -> tuple[list[bytes], int]:
    """Return the names that a module spells out, and where its table ends."""
    count, at = _read_number(module, _HEADER_BYTES)
    _, at = _read_number(module, at)  # how many constants it has
    names = []
    for _ in range(count):
        entry, at = _read_number(module, at)
        length, is_built_in = divmod(entry, 2)
        if not is_built_in:
            names.append(module[at : at + length])
            at += length + 1  # and a zero
    return names, at


def _with_names(module: bytes, names: set[bytes]) -> bytes:
    """Return a module whose table also has these."""
    own, end = _read_table(module)
    count, after_count = _read_number(module, _HEADER_BYTES)
    entries = [_written(2 * len(name)) + name + b"\0" for name in sorted(names - set(own))]
    start = module[:_HEADER_BYTES] + _written(count + len(entries)) + module[after_count:end]
    return start + b"".join(entries) + module[end:]


def put_names_first(modules: dict[str, bytes]) -> None:
    """Give the first module of each group the names of the rest. `modules` are by their paths."""
    for first, paths in _GROUPS.items():
        names = set()
        for path, module in modules.items():
            if (inside := path.removeprefix(_PACKAGE)).startswith(paths):
                names.update(_read_table(module)[0])
                names.add(f"{MOUNT}/{inside}".encode())  # its `__file__`
        modules[_PACKAGE + first] = _with_names(modules[_PACKAGE + first], names)

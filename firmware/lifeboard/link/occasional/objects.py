"""The request that says where each named object is."""

from micropython import const

from lifeboard.system.mistakes import MistakeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.link.dialogue import Reply
    from lifeboard.link.requests import Requests
    from lifeboard.naming.namer import Namer

_PATIENCE_FRAMES = const(50)  # for the census's copy of the cells to catch up with the world
_CELLS_PER_LINE = const(16)


def do_objects(requests: "Requests") -> "Reply":
    modes = requests.app().modes
    for _ in range(_PATIENCE_FRAMES):
        if modes.namer and modes.namer.is_known() and not modes.namer.is_placed():
            yield None
    generation = requests.cells("objects").universe().world.generation
    namer = modes.namer
    objects = namer and namer.status()["objects"]
    if namer and objects:
        if not namer.is_placed():
            raise MistakeError(
                "objects", "they are moving too fast to follow. Pause, and ask again."
            )
        for apgcode, cells in _in_view(namer, requests.board().width, requests.board().height):
            for at in range(0, len(cells), _CELLS_PER_LINE):
                yield " ".join([apgcode] + cells[at : at + _CELLS_PER_LINE])
    yield {"generation": generation, "objects": objects}


def _in_view(namer: "Namer", width: int, height: int) -> list[tuple[str, list[str]]]:
    """The apgcode of each object that is on the panel, and its cells there."""
    from lifeboard.life.census.colony import x_and_y

    colony, kinds = namer.census.colony, namer.census.kinds
    cells: dict[int, list[str]] = {}
    for cell in range(colony.count):
        x, y = x_and_y(colony.keys[cell])
        x, y = x - namer.left, y - namer.top
        if 0 <= x < width and 0 <= y < height:
            cells.setdefault(colony.groups[colony.start + cell], []).append(f"{x},{y}")
    apgcodes = [kinds.apgcode(kind) for kind in kinds.all[: kinds.used]]
    return [(apgcodes[namer.census.kind_of[group]], cells[group]) for group in sorted(cells)]

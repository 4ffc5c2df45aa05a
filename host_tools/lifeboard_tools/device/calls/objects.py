"""Where the objects on a panel are."""

from lifeboard_tools.device.calls.basics import BasicCalls
from lifeboard_tools.patterns.pattern import Cell


class ObjectCalls(BasicCalls):
    """Asks for what `status` leaves out of its `objects`."""

    def object_cells(self) -> dict[str, list[Cell]]:
        """The live cells on the panel of each kind of object, by its apgcode."""
        cells: dict[str, list[Cell]] = {}
        for line in self.read("objects").lines:
            apgcode, *places = line.split()
            pairs = (place.split(",") for place in places)
            cells.setdefault(apgcode, []).extend((int(x), int(y)) for x, y in pairs)
        return cells

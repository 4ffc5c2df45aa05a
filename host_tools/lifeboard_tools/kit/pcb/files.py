"""Gather the files of `lifeboard kit --pcb`."""

from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.kit.drawings import drill, pdf, tiles
from lifeboard_tools.kit.pcb import (
    assembly,
    cabling,
    circuit,
    controller,
    drop,
    face_panel,
    kicad,
    order_page,
    pictures,
    schematics,
    tile,
)
from lifeboard_tools.kit.pcb.layout import Layout, Side
from lifeboard_tools.kit.pcb.wall import Wall

_SIDES: dict[Side, str] = {"F": "front", "B": "back"}
PICTURES = [f"{name}-{side}.png" for name in ("tile", "controller") for side in _SIDES.values()]


def board_files(board: Layout, with_pictures: bool) -> dict[str, bytes]:
    """Return what a board house needs for one board, or refuse one in which KiCad finds fault."""
    plotted = kicad.plot(board)
    if plotted.findings:
        raise LifeboardError(
            f"KiCad finds fault with the {board.name}, so nothing was written:\n"
            + "\n".join(plotted.findings[:5])
            + "\nReport this as a fault in Lifeboard, with your description and KiCad's version."
        )
    files = plotted.project | {
        f"{board.name}-gerbers.zip": assembly.zipped(plotted.gerbers),
        f"{board.name}-parts.csv": assembly.parts_list(board),
        f"{board.name}-placement.csv": assembly.placement_list(board),
    }
    if with_pictures:
        for side, word in _SIDES.items():
            files[f"{board.name}-{word}.png"] = pictures.picture(board, plotted.gerbers, side)
    return files


def pcb_files(wall: Wall) -> tuple[dict[str, bytes], list[str]]:
    """Return the contents of each file by its name, and any warnings."""
    the_tile, the_controller = tile.lay_out(wall), controller.lay_out(wall)
    panel = face_panel.lay_out(wall, the_tile)
    lost = drop.at_full_white(wall, the_tile, the_controller)
    files = {
        "order.md": order_page.order_page(wall, the_tile, the_controller, lost),
        "cables.svg": cabling.draw(wall),
        "face-panel.svg": drill.laser_svg(panel),
        "face-panel.pdf": pdf.write_pdf(tiles.tile(panel)),
        "tile-schematic.svg": schematics.draw("tile", circuit.tile(wall)),
        "controller-schematic.svg": schematics.draw("controller", circuit.controller(wall)),
    }
    warnings = list(order_page.warnings(wall, lost))
    with_pictures = pictures.can_draw()
    try:
        files |= board_files(the_tile, with_pictures) | board_files(the_controller, with_pictures)
    except kicad.NoKicadError:
        if not wall.has_shipped_boards:
            raise
        warnings.append(
            "KiCad was not found, so the files for the board house were not written. You "
            "can do without it: this wall's tile and controller are those of tiled12. Order them "
            "with the files in Lifeboard's folder hardware/tiled12, and not with any in this one."
        )
    else:
        if not with_pictures:
            warnings.append("There are no pictures of the boards. For those, install gerbv.")
    return files, warnings

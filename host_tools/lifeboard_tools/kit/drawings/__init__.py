"""The kit's drawings. The same description gives the same bytes on every machine."""

from lifeboard_tools.boards import Description
from lifeboard_tools.kit.drawings import chain, drill, matrix, pdf, schematic, tiles
from lifeboard_tools.kit.netlist import Netlist


def draw_all(description: Description, netlist: Netlist) -> dict[str, bytes]:
    """File names and their contents."""
    board = description.board
    panel = drill.lay_out(board)
    files = {
        "schematic-power.svg": schematic.power(board.name, netlist),
        "schematic-controller.svg": schematic.controller(board.name, netlist),
        "schematic-leds.svg": schematic.leds(board.name, netlist),
        "led-chain.svg": chain.draw(board, netlist.power),
        "drill-template.svg": drill.laser_svg(panel),
        "drill-template.pdf": pdf.write_pdf(tiles.tile(panel)),
    }
    if netlist.of_kind("driver"):
        files["schematic-registers.svg"] = schematic.registers(board.name, netlist)
    if board.bank:
        files["schematic-matrix.svg"] = matrix.draw(board.name, netlist)
    return files

"""`lifeboard kit`."""

from pathlib import Path

import click

from lifeboard_tools import boards
from lifeboard_tools.cli.extra_words import USE_BOARD, AdvisingCommand


@click.command(cls=AdvisingCommand, advice=USE_BOARD)
@click.option(
    "--board", default=boards.DEFAULT, show_default=True, help="A preset's name, or a TOML file."
)
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write into. An earlier kit's files are replaced or removed; others stay.",
)
@click.option(
    "--pcb",
    is_flag=True,
    help="Write circuit boards to order instead, for a wall of tiles such as tiled12.",
)
def kit(board: str, out: Path, pcb: bool) -> None:
    """Write a board's schematic, parts list, wire list, templates and power plan."""
    # Imported here, so that other commands do not wait for the drawing code.
    from lifeboard_tools.kit import advice, circuit, files
    from lifeboard_tools.kit.drawings import OPTIONAL_SHEETS
    from lifeboard_tools.kit.pcb.files import PICTURES, pcb_files
    from lifeboard_tools.kit.pcb.order_page import first_trial
    from lifeboard_tools.kit.pcb.wall import is_of_tiles, wall_of

    description = boards.load(board)
    if pcb:
        contents, warnings = pcb_files(wall_of(description, board))
        # An earlier kit's pictures stay for as long as the boards that they show.
        optional = PICTURES if "tile-gerbers.zip" in contents else []
    else:
        optional = list(OPTIONAL_SHEETS)
        netlist = circuit.build(description)
        contents = files.kit_files(description, netlist)
        warnings = list(advice.warnings(description.board, netlist))
        if is_of_tiles(description):
            warnings.append(
                f"{board} is a wall of tiles, but these files are for wiring one by hand. For the "
                "circuit boards and their shopping list, add --pcb and give another --out."
            )
    removed = files.write(contents, out, optional)
    for name in contents:
        click.echo(out / name)
    for path in removed:
        click.echo(f"Removed {path}: it was of an earlier kit.", err=True)
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)
    click.echo("The design is calculated and simulated, and has not been built.", err=True)
    if pcb:
        click.echo(f"Order one tile first, and try it as {first_trial(description)}.", err=True)

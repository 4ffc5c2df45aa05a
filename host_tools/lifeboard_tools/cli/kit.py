from pathlib import Path

import click

from lifeboard_tools import boards


class _Kit(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            # For `kit mine.toml`, click would only ask for --out.
            raise click.UsageError(
                f"{error.format_message()}\nGive the description with --board and the folder "
                "with --out, as in: lifeboard kit --board mine.toml --out my-kit",
                ctx,
            ) from None


@click.command(cls=_Kit)
@click.option(
    "--board", default=boards.DEFAULT, show_default=True, help="A preset's name, or a TOML file."
)
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write into. An earlier kit's files are replaced or removed; others stay.",
)
def kit(board: str, out: Path) -> None:
    """Write a board's schematic, parts list, wire list, templates and power plan."""
    # Imported here, so that other commands do not wait for the drawing code.
    from lifeboard_tools.kit import advice, circuit, files

    description = boards.load(board)
    netlist = circuit.build(description)
    contents = files.kit_files(description, netlist)
    removed = files.write(contents, out)
    for name in contents:
        click.echo(out / name)
    for path in removed:
        click.echo(f"Removed {path}: this board has no such sheet.", err=True)
    for warning in advice.warnings(description.board, netlist):
        click.echo(f"Warning: {warning}", err=True)
    click.echo("The design is calculated and simulated, and has not been built.", err=True)

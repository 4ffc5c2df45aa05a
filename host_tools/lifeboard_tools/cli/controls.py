"""`press`, `sleep` and `wake`. They print nothing unless they fail, as a scheduler likes."""

import click

from lifeboard.config.settings import CONTROLS
from lifeboard_tools.cli.port import open_panel, port_option


@click.command(epilog=f"CONTROL is one of {', '.join(CONTROLS)}.")
@click.argument("control", metavar="CONTROL", type=click.Choice(CONTROLS, case_sensitive=False))
@port_option
def press(control: str, port: str | None) -> None:
    """Press one of the panel's controls, even if it has no such button."""
    with open_panel(port) as panel:
        panel.press(control)


@click.command()
@port_option
def sleep(port: str | None) -> None:
    """Darken the panel until `wake`.

    Meanwhile a touch still wakes it, but it goes dark again after two minutes untouched.
    """
    with open_panel(port) as panel:
        panel.sleep()


@click.command()
@port_option
def wake(port: str | None) -> None:
    """Wake the panel from its sleep."""
    with open_panel(port) as panel:
        panel.wake()

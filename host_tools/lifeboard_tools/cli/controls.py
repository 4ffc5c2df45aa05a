"""`press`, `sleep` and `wake`. They print nothing unless they fail, as a scheduler likes."""

import click

from lifeboard.config.settings import CONTROLS
from lifeboard_tools.cli.extra_words import AdvisingCommand
from lifeboard_tools.cli.port import open_panel, port_option

_NO_CLOCK = (
    "This command acts at once, since the panel has no clock. For opening hours, have a scheduler "
    "such as cron run `lifeboard sleep` and `lifeboard wake`. To have the panel go dark after an "
    "hour untouched, type: lifeboard set sleep_s=3600"
)


@click.command(epilog=f"CONTROL is one of {', '.join(CONTROLS)}.")
@click.argument("control", metavar="CONTROL", type=click.Choice(CONTROLS, case_sensitive=False))
@port_option
def press(control: str, port: str | None) -> None:
    """Press one of the panel's controls, even if it has no such button."""
    with open_panel(port) as panel:
        panel.press(control)


@click.command(cls=AdvisingCommand, advice=_NO_CLOCK)
@port_option
def sleep(port: str | None) -> None:
    """Darken the panel until `wake`.

    Meanwhile a touch still wakes it, but it goes dark again after two minutes untouched.
    """
    with open_panel(port) as panel:
        panel.sleep()


@click.command(cls=AdvisingCommand, advice=_NO_CLOCK)
@port_option
def wake(port: str | None) -> None:
    """Wake the panel from its sleep."""
    with open_panel(port) as panel:
        panel.wake()

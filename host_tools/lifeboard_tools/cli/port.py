"""What the commands that talk to a panel share."""

from typing import Any

import click

from lifeboard_tools.device.link import Link
from lifeboard_tools.device.ports import find_port
from lifeboard_tools.errors import LifeboardError

port_option = click.option(
    "--port", metavar="PORT", help="Any port that mpremote takes.  [default: the only board]"
)


def connect(port: str | None) -> Link:
    return Link(find_port(port))


def running_status(link: Link) -> dict[str, Any]:
    """The status of a panel that is showing Life."""
    status = link.request("status").values
    if status["state"] != "running":
        raise LifeboardError(
            f"The panel is not running ({status['state']}). `lifeboard status` says why."
        )
    return status

"""Each setting's group, label and help, read from the comments in the firmware's table."""

import inspect
import re
from dataclasses import dataclass

from lifeboard.config import settings

_ROW = re.compile(
    r'^ +#: (?:== (?P<group>.+)|(?P<label>.+?): (?P<text>.+)\n +"(?P<name>\w+)": )', re.MULTILINE
)


@dataclass(frozen=True)
class Help:
    """What a form says of one setting."""

    group: str
    label: str
    text: str


def read() -> dict[str, Help]:
    """Return the help by each setting's name, in the table's order."""
    found, group = {}, ""
    for row in _ROW.finditer(inspect.getsource(settings)):
        if row["group"]:
            group = row["group"]
        else:
            found[row["name"]] = Help(group, row["label"], row["text"])
    return found

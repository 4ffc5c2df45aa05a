"""What a backup holds, as the files in which a board stores it.

The backup is restored to a simulated board, and the files are taken from there. So the firmware
itself writes them, and leaves out what it would leave out in a real `restore`.
"""

from lifeboard.config import files
from lifeboard_tools.device import mode_files, restore
from lifeboard_tools.device.backup_format import Backup
from lifeboard_tools.device.client import Client
from lifeboard_tools.sim import Simulator
from lifeboard_tools.slot import Files

# The simulated board gets this for each own mode, so that a backup's code never runs here.
_STAND_IN = b"from lifeboard.modes import Mode\n\nMODE = Mode\n"


def files_of(backup: Backup, report: restore.Report) -> Files:
    """Return the files by their paths on a board, and report what they hold and leave out."""
    own_modes = mode_files.on_disk(backup.own_modes)
    with Simulator(backup.description.values, powered=False) as sim:
        disk = sim.internals.disk
        for name in own_modes:
            (disk / name).parent.mkdir(parents=True, exist_ok=True)
            (disk / name).write_bytes(_STAND_IN)
        sim.power_on()
        panel = Client(sim.request)
        restore.apply(backup, panel, report)
        report(
            f"Added the backup (settings: {len(panel.stored_settings())}, "
            f"patterns: {len(panel.saved_names())}, playlist items: {len(panel.playlist())}, "
            f"files of own modes: {len(own_modes)})."
        )
        paths = sorted(disk.glob(files.path("*")))
        return {files.path(path.name): path.read_bytes() for path in paths} | own_modes

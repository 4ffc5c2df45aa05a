"""Reading the files in a panel's `modes` folder. The link never writes them."""

from base64 import b64decode
from urllib.parse import quote, unquote

from lifeboard.config import settings
from lifeboard.system.mistakes import MistakeError
from lifeboard_tools.device.calls.basics import BasicCalls
from lifeboard_tools.device.link import GarbledError


class OwnModeCalls(BasicCalls):
    """Lists and reads the owner's own modes."""

    def own_mode_paths(self) -> list[str]:
        """Every file under the folder, by its path from there."""
        return sorted(map(unquote, self.read("modes", twice=True).lines))

    def own_mode_names(self) -> list[str]:
        """The files that could be chosen as a mode, such as `rain.py`."""
        return [path for path in self.own_mode_paths() if _names_a_mode(path)]

    def own_mode_file(self, path: str) -> bytes:
        pieces = self.read(f"mode {quote(path)}", twice=True).lines
        try:
            return b"".join(b64decode(piece, validate=True) for piece in pieces)
        except ValueError:
            raise GarbledError(f"The panel sent its mode {path!r} garbled. Try again.") from None


def _names_a_mode(path: str) -> bool:
    try:
        settings.check("mode", path, settings.MAX_SPEED)
    except MistakeError:
        return False
    return path.endswith(".py") and path != "__init__.py"

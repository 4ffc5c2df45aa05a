from lifeboard_tools.errors import LifeboardError


class FirmwareError(LifeboardError):
    """The simulated firmware crashed, or did something that real parts would not bear."""

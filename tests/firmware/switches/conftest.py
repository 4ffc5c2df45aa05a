import pytest

from support import FOREGROUND


@pytest.fixture(params=[{}, FOREGROUND], ids=["background", "foreground"])
def scan(request):
    """What a Pico's `switches` need for each scan of shift registers."""
    return request.param

"""An update that fails at any step of its start is undone, and the board says why."""

import pytest

from soak.rounds import Soak
from soak.watch import Watched

FEEDS_TO_START = 30  # more than the watchdog has had by the first frame


@pytest.mark.slow
def test_an_update_that_fails_at_any_step_of_its_start_is_undone(micropython):
    with Watched("pingpong12", "micropython", seed=7) as sim:
        sim.power_on()
        setbacks = Soak(sim).setbacks
        setbacks.prepare()
        for feeds in range(FEEDS_TO_START):
            setbacks.bad_update_after(feeds, "1 // 0", "ZeroDivisionError")  # which audits it
        assert sim.tally["bad update"] == FEEDS_TO_START

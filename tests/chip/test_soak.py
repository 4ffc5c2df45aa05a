"""Only the chip can show that all of it fits, and that playing allocates nothing."""

import pytest

from lifeboard_tools.bench.heap import heap_free
from soak.tour import Tour
from soak.watch import Watched


@pytest.mark.usefixtures("chip")
def test_twenty_seconds_of_everything_fit_and_no_frame_allocates():
    with Watched("pingpong12", "rp2040", seed=1) as sim:
        tour = Tour(sim, lambda: heap_free(sim))
        try:
            tour.run()
        finally:
            print(sim.story(), *tour.stretches, dict(sim.tally), sep="\n")
            print(f"{sim.time_ms:.0f} ms, and at most {sim.peak_ma:.1f} mA of {sim.budget_ma}")
    assert [stretch for stretch in tour.stretches if stretch.allocated_bytes] == []

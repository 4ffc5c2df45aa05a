import pytest

from lifeboard_tools import boards, slot
from lifeboard_tools.sim import Simulator
from support import answer


@pytest.mark.parametrize(
    ("arch", "is_arm"), [("armv6m", True), ("armv7emsp", True), ("xtensawin", False)]
)
def test_each_arm_pico_gets_the_thumb_kernel_that_it_imports(arch, is_arm):
    assert (b"\nkernels/thumb.mpy " in slot.build_firmware(arch)["lifeboard/life.pack"]) == is_arm


def test_two_slots_of_source_fit_a_pico_and_one_a_pico_w_beside_a_full_store():
    pico_blocks, pico_w_blocks, store_blocks, folder_blocks = 352, 212, 40, 6
    files = slot.build_slot(boards.load("pingpong12"))
    blocks = folder_blocks + sum(len(data) // 4088 + 1 for data in files.values())
    assert 2 * blocks + store_blocks <= pico_blocks
    assert blocks + store_blocks <= pico_w_blocks


def test_a_packed_slot_of_source_runs_and_loads_a_mode(engine):
    with Simulator(engine=engine, blank=True, powered=False) as sim:
        sim.internals.put_files(slot.fresh_install(slot.build_slot(boards.load("pingpong12"))))
        sim.power_on()
        sim.next_frame()
        assert answer(sim, "set mode=domineering") == {"mode": "domineering"}


def test_no_listing_is_longer_than_the_stretch_that_a_short_heap_is_sure_to_have():
    packs = [data for name, data in slot.build_firmware("armv6m").items() if ".pack" in name]
    assert 1000 < max(int(pack[:6]) for pack in packs) < 1328

"""Which kernel a World uses. tests/bare_metal runs the kernels' machine code."""

import pytest

from lifeboard_tools.sim.repl import execute

ARMV6, ARMV6M, ARMV7EMSP, XTENSAWIN, RV32IMC = 3, 4, 7, 10, 11

POSE_AS_A_CHIP = """
import sys, types
from lifeboard.system.loading import unload
unload("lifeboard.life")
sys.platform, sys.implementation._mpy = {platform!r}, {architecture} << 10 | 3 << 8 | 6

def step(source, target, size, edges):
    if source is not target:  # which only fills ghosts
        print(source is world.previous.live.bits, target is world.cells.live.bits, hex(size), edges)

sys.modules["lifeboard.life.kernels.thumb"] = types.SimpleNamespace(step=step)
from lifeboard.life.world import World
for edges in ("plane", "torus"):
    world = World(0x800, 3, edges)
    world.step()
"""


@pytest.mark.parametrize("architecture", [ARMV6M, ARMV7EMSP])
def test_an_arm_pico_steps_with_thumb(simulate, architecture):
    printed = execute(simulate(), POSE_AS_A_CHIP.format(platform="rp2", architecture=architecture))
    assert printed == "True True 0x3800 0\nTrue True 0x3800 1\n"


@pytest.mark.parametrize(
    "platform, architecture",
    [("rp2", RV32IMC), ("esp32", XTENSAWIN), ("linux", ARMV6), ("linux", ARMV7EMSP)],
)
def test_no_other_chip_does(simulate, platform, architecture):
    source = POSE_AS_A_CHIP.format(platform=platform, architecture=architecture)
    assert execute(simulate(), source + "print(world.generation)") == "1\n"


LOADED_FOR_A_RULE = """
for name in ("thumb", "any_thumb"):
    sys.modules["lifeboard.life.kernels." + name] = types.SimpleNamespace(step=lambda *_: 0)
from lifeboard.life.rules import parse
world.reserve(parse({rule!r}))
names = "edges", "kernels.any_bytewise", "kernels.dying", "kernels.isotropic"
print("viper:", *(name for name in names if "lifeboard.life." + name in sys.modules))
"""


@pytest.mark.parametrize(
    "architecture, rule, viper",
    [
        (ARMV6M, "HighLife", ""),
        (ARMV6M, "B2/S34H", ""),
        (ARMV6M, "Star Wars", " kernels.dying"),
        (ARMV6M, "tlife", " kernels.isotropic"),
        (RV32IMC, "HighLife", " edges kernels.any_bytewise"),
    ],
)
def test_only_the_viper_that_a_rule_needs_is_loaded(simulate, architecture, rule, viper):
    source = POSE_AS_A_CHIP.format(platform="rp2", architecture=architecture)
    printed = execute(simulate(), source + LOADED_FOR_A_RULE.format(rule=rule))
    assert printed.splitlines()[-1] == "viper:" + viper


def test_the_pc_engines_never_import_thumb(start):
    sim = start()
    sim.advance(1000)
    source = (
        "import sys\nprint(*('lifeboard.life.' + n in sys.modules for n in ('kernels', 'thumb')))"
    )
    assert execute(sim, source) == "True False\n"

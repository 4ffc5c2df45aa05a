"""The power plan, as a Markdown page."""

from collections.abc import Iterator

from lifeboard.board import Board
from lifeboard.leds import CHANNEL_MA
from lifeboard_tools.kit import pinouts, power
from lifeboard_tools.kit.advice import warnings
from lifeboard_tools.kit.markdown import page, plain, table
from lifeboard_tools.kit.netlist import Netlist, PowerPlan
from lifeboard_tools.kit.power import amps, exact
from lifeboard_tools.kit.rules import rules_for
from lifeboard_tools.kit.sizes import Sizes


def _supply(board: Board, plan: PowerPlan) -> Iterator[str]:
    """Yield the paragraphs on the supply, its trunk, and the controller's power."""
    if plan.usb:
        yield (
            "Power the panel through a USB breakout of its own (PS1), from a charger rated 2 A or "
            "more. Do not plug the breakout into a PC: its capacitor draws more at plug-in than a "
            "PC's port allows. Never power the LEDs from the controller's USB socket."
        )
    else:
        yield (
            f"Use one enclosed, approved {plan.volts} V {amps(plan.supply_ma)} supply (PS1) that "
            "is protected against overload and short circuit. Leave its vents clear."
        )
    yield (
        f"The {board.leds.count} LEDs would draw {amps(plan.full_white_ma)} at full white. The "
        f"firmware holds them to {exact(plan.budget_ma, 'A')}."
    )
    if board.leds.channel_ma != CHANNEL_MA:
        yield (
            f"These figures rest on `power.channel_ma`: {exact(board.leds.channel_ma, 'A')} for "
            "each colour of each LED. Check that against the LEDs' datasheet, since if it is too "
            "low the supply may be overloaded, or a fuse may blow."
        )
    if not plan.limited and plan.supply_ma < plan.full_white_ma:
        yield (
            "Full white is more than this supply can give, yet blows no section's fuse. If the "
            "firmware's limit fails, only the supply's own overload protection is left."
        )
    if plan.needs_installer:
        yield (
            "If several supplies share the work, give each whole sections, and join their grounds "
            f"but never their +{plan.volts} V. The firmware limits only the total, so each must "
            "be able to deliver its sections' full white, or the whole budget if that is less."
        )
    trunk = f"{plan.trunk_awg} AWG wire" if plan.trunk_awg else "busbars that the installer sizes"
    yield (
        f"Join the supply to the fuse block and to the ground block with {trunk}. No fuse guards "
        "this trunk, so keep it under 300 mm, and covered."
    )
    logic = f"F1 ({amps(plan.logic_fuse_ma)}, on {plan.logic_awg} AWG)"
    if plan.volts > power.LOGIC_VOLTS:
        yield (
            f"{logic} feeds the converter PS2, which makes 5 V for the logic. Before you fit the "
            "controller or any chip, switch on and check that 5V_LOGIC measures 4.9 to 5.1 V. If "
            "the LEDs have a backup data input (BI), join the first one's to ground."
        )
        logic = "PS2"
    logic += " feeds the level shifter"
    if board.chip in pinouts.PICOS:
        yield (
            f"{logic} and, through DS1 with its band towards the Pico, VSYS. Leave VBUS (pin 40) "
            "unconnected. The Pico's USB cable may then stay in, with the supply on or off."
        )
    else:
        yield (
            f"{logic} only. Power the controller through its own USB socket, join the grounds, and "
            "leave its 5V pin unconnected: on many boards that pin is VBUS itself."
        )


def _sections(plan: PowerPlan) -> str:
    """Return the table of sections."""
    heading = "Fuse, Rating, LEDs, Inject at LED, Full white, Feed and return, Longest, Drop"
    rows = [
        (
            section.fuse,
            amps(section.fuse_ma),
            ", ".join(f"{run.first} to {run.last}" for run in section.runs),
            ", ".join(str(run.feed_at) for run in section.runs),
            amps(section.full_white_ma),
            f"{section.awg} AWG, rated {amps(power.WIRES[section.awg][0])}",
            f"{section.feed_mm} mm",
            exact(section.drop_mv, "V"),
        )
        for section in plan.sections
    ]
    return table(heading.split(", "), rows)


def _margin(plan: PowerPlan) -> Iterator[str]:
    """Yield the paragraphs on why a fuse is larger than its load."""
    busiest = max(plan.sections, key=lambda section: section.design_ma)
    yield (
        "A fuse is larger than its load on purpose: above three quarters of its rating it ages, "
        f"and in time blows with no fault. So {busiest.fuse}, sized for "
        f"{amps(busiest.design_ma)}, is rated {amps(busiest.fuse_ma)}. A fuse is there to guard "
        f"the wire, and the string's {power.STRING_AWG} AWG bears "
        f"{amps(power.WIRES[power.STRING_AWG][0])}. Never fit a larger one."
    )
    if not plan.usb and plan.supply_ma <= busiest.fuse_ma:
        yield (
            f"This supply may be too small to blow {busiest.fuse}. In a short circuit, its own "
            "protection must cut it off."
        )


def _fusing(plan: PowerPlan, sizes: Sizes) -> Iterator[str]:
    """Yield the paragraphs below the table, on how to wire the sections."""
    plus = f"+{plan.volts} V"
    yield (
        "LEDs count from 0 along the chain, hidden ones included. Fuses sit at the supply. Feed "
        f"{plus} and ground to each injection point. A section's 1000 µF capacitor goes where it "
        "is fed. Insulate a string's spare power leads: they are live."
    )
    if plan.limited:
        yield (
            "So small a source needs one fuse, and no cuts in the string. The fuse is sized for "
            "the source or for full white, whichever is less, and the drop is at the firmware's "
            "limit. If other software lights more, the fuse blows or the source shuts down "
            "before a wire overheats. For more light, raise `power.supply_ma` and make a new kit."
        )
        yield "Feed a ready-made panel at its power pads, in place of the injection point."
    else:
        yield (
            "Fuses, wires and drop are sized for full white, whatever the firmware allows. Cut "
            f"{plus} between sections, and leave ground and data joined: otherwise several fuses "
            f"feed one fault. A ready-made panel whose {plus} cannot be cut must not be wired this "
            "way. For a one-fuse plan, use a supply of 3 A or less (`power.supply_ma = 3000`)."
        )
    yield from _margin(plan)
    yield (
        f"The drop counts feed, return, fuse and string. It assumes {sizes.pitch_mm} mm between "
        f"balls, the supply behind the panel's middle, and {sizes.string_mm} mm of "
        f"{power.STRING_AWG} AWG copper from one LED to the next. A thinner string needs smaller "
        "fuses and more of them. No LED current may pass through a breadboard."
    )


def power_page(board: Board, netlist: Netlist) -> bytes:
    """Return power.md."""
    blocks = [
        f"# Power plan: {plain(board.name)}",
        "From `lifeboard kit`. The design is calculated and simulated, and has not been built.",
        *(f"**Warning.** {warning}" for warning in warnings(board, netlist)),
        "## Supply",
        *_supply(board, netlist.power),
        "## Sections",
        _sections(netlist.power),
        *_fusing(netlist.power, netlist.sizes),
        "## Rules that the netlist passes",
        "\n".join(f"- {rule}" for rule in rules_for(netlist)),
    ]
    return page(blocks)

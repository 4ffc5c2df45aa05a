"""The netlist against what the running firmware does to its pins."""

from collections import defaultdict

from lifeboard_tools.kit.circuit import build
from lifeboard_tools.kit.pinouts import PICO_HEADER


def watch(sim):
    """Records the arguments of each call to the panel, and then its result."""
    calls = defaultdict(list)

    def spy(name, real):
        def call(*arguments):
            result = real(*arguments)
            calls[name].append((*arguments, result))
            return result

        return call

    for name in ("drive", "read", "transfer", "shift", "analog", "light", "pull_up"):
        setattr(sim.internals.panel, name, spy(name, getattr(sim.internals.panel, name)))
    return calls


def chain(netlist, kind, net, near, far):
    """The chips that follow one another from a net."""
    by_net = {part.pins[near].net: part for part in netlist.of_kind(kind)}
    found = []
    while net in by_net:
        found.append(by_net.pop(net))
        net = found[-1].pins[far].net
    return found


def test_the_netlist_has_the_pins_that_the_firmware_uses(description, simulate):
    netlist, bank = build(description), description.board.bank
    pins = {int(n[2:]): pin for n, pin in netlist.controller.pins.items() if n[:2] in ("GP", "IO")}
    sim = simulate(description.values, powered=False)
    calls = watch(sim)
    sim.power_on()
    sim.advance(100)

    def having(*roles):
        return {gpio for gpio, pin in pins.items() if pin.role in roles}

    lit = {gpio: len(data) for _, _, gpio, data, _ in calls["light"]}
    driven = {gpio for _, gpio, level, _ in calls["drive"] if level is not None}
    buses = {spi[:3] for _, spi, _, _ in calls["transfer"]}
    buses |= {burst.pins for _, burst, _ in calls["shift"]}
    bus = {gpio for wires in buses for gpio in wires}
    miso = {miso for _, _, miso in buses}
    analog = {gpio for gpio, _ in calls["analog"]}
    assert driven | set(lit) | bus - miso == having("output", "open-drain")
    read = {gpio for _, bits, _ in calls["read"] for gpio in range(64) if bits >> gpio & 1}
    assert read == having("pulled-up")
    assert having("pulled-up") <= {gpio for gpio, on, _ in calls["pull_up"] if on}
    assert analog | miso == having("input")
    wipers = {knob.pins["W"].net: knob.purpose for knob in netlist.of_kind("knob")}
    assert {wipers[pins[gpio].net]: gpio for gpio in analog} == sim.internals.panel.knob_pins

    onward = {part.pins["1"].net: part.pins["2"].net for part in netlist.of_kind("resistor")}
    for chip in netlist.of_kind("level-shifter"):
        onward |= {chip.pins[f"{gate}A"].net: chip.pins[f"{gate}Y"].net for gate in "1234"}
    for gpio, size in lit.items():
        strings = chain(netlist, "leds", onward[onward[pins[gpio].net]], "DIN", "DOUT")
        assert sum(part.amount for part in strings) * len(description.board.leds.order) == size

    panel = sim.internals.panel
    buttons = {part.pins["1"].net: part.purpose for part in netlist.of_kind("gpio-button")}
    wired = {buttons[pins[gpio].net]: gpio for gpio in panel.button_pins}
    assert wired == description.values.get("buttons", {})

    if not bank:
        return
    if not bank.has_shift_registers:
        drive = [pins[gpio].net for gpio in sim.internals.panel.cathodes]
        sense = [pins[gpio].net for gpio in sim.internals.panel.anodes]
    else:
        sck, mosi, miso = (pins[gpio].net for gpio in buses.pop())
        drivers = chain(netlist, "driver", mosi, "SER", "QH'")
        readers = chain(netlist, "reader", miso, "Q7", "DS")
        latch, load = (
            pins[sim.internals.panel.latch_pin].net,
            pins[sim.internals.panel.load_pin].net,
        )
        assert {(c.pins["SRCLK"].net, c.pins["RCLK"].net) for c in drivers} == {(sck, latch)}
        assert {(c.pins["CP"].net, c.pins["/PL"].net) for c in readers} == {(sck, load)}
        drive = [chip.pins[f"Q{letter}"].net for chip in drivers for letter in "ABCDEFGH"]
        sense = [chip.pins[f"D{bit}"].net for chip in readers for bit in range(8)]
    cathodes = {diode.pins["A"].net: diode.pins["K"].net for diode in netlist.of_kind("diode")}
    crossings = {
        part.cell or part.purpose: (
            drive.index(cathodes[part.pins["2"].net]),
            sense.index(part.pins["1"].net),
        )
        for part in netlist.of_kind("switch", "button")
    }
    controls = {name: at for name, at in panel.controls.items() if name not in wired}
    assert crossings == panel.switches | controls


def test_header_pins_are_those_of_the_picos_pinout():
    known = {0: 1, 2: 4, 15: 20, 16: 21, 17: 22, 18: 24, 19: 25, 20: 26, 22: 29, 26: 31, 28: 34}
    assert known.items() <= PICO_HEADER.items()

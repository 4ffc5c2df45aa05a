"""Spares the emulator the LEDs' waveform, for tests that never look at the LEDs."""


def unlit(sim):
    """Drop each further DMA transfer to the LEDs, which are much of the emulator's work.

    The firmware times its frames by the clock, and never asks that DMA, so it runs just the same.
    """
    chip, lanes = sim.internals.emulator.rp2040, sim.internals.panel.chain.lanes
    machines = {machine.dreq_tx: machine for pio in chip.pio for machine in pio.machines}
    for channel in chip.dma.channels:

        def start_unless_to_leds(channel=channel, start=channel.start):
            if channel.treq not in machines or machines[channel.treq].out_base not in lanes:
                start()

        channel.start = start_unless_to_leds
    return sim

"""Sent to the simulated board. Boots main.py, and reports what it asks of PIO and DMA."""

import json

import bus
import sim_rp2

machines, channels, frames = {}, {}, []
real_init, real_config = sim_rp2.StateMachine.init, sim_rp2.DMA.config


def init(machine, program, freq, **bases):
    real_init(machine, program, freq, **bases)
    machines[machine] = {
        "machine": machine._id,
        "words": program.words,
        "options": program.options,
        "freq": freq,
    } | {name: pin._id for name, pin in bases.items()}


def transfer(dma):
    """A channel's set-up, with that of its state machine."""
    channel = channels[dma]
    reads = isinstance(channel["read"], sim_rp2.StateMachine)
    return (
        machines[channel["read" if reads else "write"]]
        | {"channel": dma.channel, "ctrl": channel["ctrl"], "count": channel["count"]}
        | {"data": None if reads else list(channel["read"]), "time_ns": bus.now_ns}
    )


def config(dma, **settings):
    real_config(dma, **settings)
    channels.setdefault(dma, {}).update(settings)
    is_frame = settings.get("trigger") and "in_base" not in transfer(dma)
    if is_frame and (frames or any(channels[dma]["read"])):
        frames.append(transfer(dma))
        if len(frames) == 1:
            raise KeyboardInterrupt  # the dark frame then follows as soon as the firmware dares


sim_rp2.StateMachine.init, sim_rp2.DMA.config = init, config
try:
    with open("main.py") as main:
        exec(main.read(), {"__name__": "__main__"})
except KeyboardInterrupt:
    pass
scan = [transfer(dma) for dma in channels if "in_base" in transfer(dma)]
print(json.dumps({"frames": frames, "scan": scan}))

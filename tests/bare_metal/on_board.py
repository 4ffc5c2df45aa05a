"""Sent to the simulated board. Boots main.py, and reports what it asks of PIO and DMA."""

import json

import bus
import sim_rp2

machines, channels, frames = {}, {}, []
real_init, real_config = sim_rp2.StateMachine.init, sim_rp2.DMA.config


def init(machine, program, freq, *, out_base):
    real_init(machine, program, freq, out_base=out_base)
    machines[machine] = {
        "machine": machine._id,
        "words": program.words,
        "options": program.options,
        "freq": freq,
        "pin": out_base._id,
    }


def config(dma, **settings):
    real_config(dma, **settings)
    channel = channels.setdefault(dma, {})
    channel.update(settings)
    if settings.get("trigger") and (frames or any(channel["read"])):
        frames.append(
            machines[channel["write"]]
            | {"channel": dma.channel, "ctrl": channel["ctrl"], "count": channel["count"]}
            | {"data": list(channel["read"]), "time_ns": bus.now_ns}
        )
        if len(frames) == 1:
            raise KeyboardInterrupt  # the dark frame then follows as soon as the firmware dares


sim_rp2.StateMachine.init, sim_rp2.DMA.config = init, config
try:
    with open("main.py") as main:
        exec(main.read(), {"__name__": "__main__"})
except KeyboardInterrupt:
    pass
print(json.dumps(frames))

"""The wall of `lifeboard run`: the firmware in real time on this computer. Internal.

    the page, switch boards --> Inputs --> RealTimeFirmware --> Pacer --> pixel controllers
                                                 ^
                              the page, and other commands through --port

Its modules are:

    wall.py          Wall, which joins the rest
    description.py   any description, made into one for the chip `pc`
    disk.py          the folder that holds the firmware and what it stores
    own_modes.py     puts a backup's own modes in that folder
    inputs.py        where the switches, controls and knobs stand
    firmware.py      runs the firmware by this computer's clock, and restarts it
    pacer.py         sends its frames at even intervals
    health.py        passes on its notices, and says if the computer cannot keep up
"""

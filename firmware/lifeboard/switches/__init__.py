"""Everything between the contacts and knobs and the events that the app receives.

pins --> Scanner --> chatter filter --> Debouncer --> on_switch(x, y, closed)
                                                      on_control(name, closed)

bank.py          Bank: the switches' wiring, from the board's description
scanners.py      reads the raw levels, through shift registers (gpio_scanner.py for none)
chatter.py       mutes a failing contact
debounce.py      believes a level once two scans agree
matrix.py        Matrix, which runs a scanner and those two, and reports what changed
background.py    the same, between frames, on a Pico whose PIO scans (pio_setup.py starts that)
buttons.py       the same, for controls that have a pin each
uart.py          the same, for a PC, whose switches are scanned elsewhere
opening.py       chooses which of those a board has
stuck.py         notices switches that have stopped moving
knobs.py         Knob, a potentiometer, which is read on its own
"""

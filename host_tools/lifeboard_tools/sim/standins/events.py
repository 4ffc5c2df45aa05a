"""What the child process and its host say to each other, over the child's stdio.

The child sends events of five 64-bit words: time in ns, kind, pin, value, and the length
of the bytes that follow. Kinds from READ on wait for a reply of five words: the time,
a value, how many USB bytes are waiting, how much room there is to send some, and flags.
"""

DRIVE = 0  # value: 0, 1 or RELEASED
PULL_UP = 1
LEDS = 2  # value: ns a bit
USB_WRITE = 3
WATCHDOG = 4  # value: ms from now until it bites, or 0 to stop it
KEEP = 5  # value: a word that outlasts a reset
HEAP = 6  # value: the bytes in use after a collection, which the flag WEIGH_HEAP asked for
SPI_WRITE = 7  # pin: as for SPI. value: one byte.
PIO_LOAD = 8  # the bytes are JSON: the fields of a Machine, as in sim/pio_program.py
PIO_RUN = 9  # the bytes are for that machine
PIO_STOP = 10
RESET = 11  # value: HARD, SOFT or SOFT_RAW
READ = 12  # pin: a bit for each. Replies with those that are high.
ANALOG = 13
SPI = 14  # pin: the bus, as below. The reply is followed by as many bytes as were sent.
PIO_READ = 15  # pin: a size. Replies with how many bytes have come, and is followed by that size.
USB_READ = 16  # value: how many, which follow the reply
FLASH_WRITE = 17  # the files are about to change, unless value is 1. Replies 1 if the disk is full.
MOVES = 18  # pin: a size. Replies with how many bytes are moves, and is followed by that size.
WAKE = 19  # a sleep has ended
IDLE = 20  # reply once there is something on USB

RELEASED = 2

# An SPI bus is one word. From the low end it has a byte each for the GPIOs of sck, mosi and miso,
# a byte of these flags, and then half the clock's period in ns.
SPI_POLARITY = 1
SPI_PHASE = 2
SPI_SOFTWARE = 4

HARD = 0
SOFT = 1
SOFT_RAW = 2  # from the raw REPL, which skips main.py

LOCK_HEAP = 1
CRASH = 2
WEIGH_HEAP = 4

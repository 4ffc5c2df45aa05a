"""Start the copy of Lifeboard that the pointer file names.

Updates fill the other slot and then replace the pointer, so this file never changes.
"""

import sys

with open("lifeboard.slot") as pointer:
    slot = pointer.read().strip()
del pointer  # even closed, it holds a kilobyte
sys.path.insert(0, slot)

from lifeboard import boot  # noqa: E402

boot.run(slot)

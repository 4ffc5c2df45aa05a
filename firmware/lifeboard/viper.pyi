"""For the type checker alone: what viper's pointer arguments accept.

Viper cannot compile `-> None`, so its functions that return nothing carry an ignore.
"""

from array import array
from typing import TypeAlias

ptr8: TypeAlias = bytearray
ptr16: TypeAlias = array[int]
ptr32: TypeAlias = array[int]
